"""Every call of the SDK states its thread and phase, and nothing outside it uses its details."""

import re
import sys

import sdk


def faults():
    legend = (sdk.CURRENT / "wildkin/base.h").read_text(encoding="utf-8")
    tags = re.findall(r"(?m)^ \*   (\[\w+\])", legend)
    for path in sdk.headers(sdk.CURRENT):
        text = path.read_text(encoding="utf-8")
        if "Every call here is [pure]" in text:
            continue
        for call in sdk.CALL.finditer(text):
            ending = (call["comment"] or "").split()[-2:-1]
            if sdk.is_public(call["name"]) and not set(ending) & set(tags):
                yield f"{path.name}: the comment of {call['name']} must end in one of {tags}"
    for top in ("plugins", "sdk/examples", "sdk/templates"):
        for path in sorted((sdk.SOURCE / top).rglob("*.[ch]")):
            # `world` fills the cache of chunks that its header's inline functions read.
            if re.search(r"(?i)wk_detail_(?!recent_chunk)", path.read_text(encoding="utf-8")):
                yield f"{path.relative_to(sdk.SOURCE)} uses a private name of the SDK"


sys.exit("\n".join(faults()) or None)
