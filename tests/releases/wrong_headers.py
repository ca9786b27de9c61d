"""abi.py must notice each way of breaking the SDK, and allow each way of growing it."""

import shutil
import tempfile
from pathlib import Path

import abi
import sdk

RELEASE = sdk.HERE / "1.0"
SENSOR_END = "} wk_sensor;"
# A header, a text in it, its replacement, and what must then be said.
BREAKS = [
    ("base.h", "double min;\n    double max;", "double max;\n    double min;", "member change"),
    ("world/bodies.h", "    bool crouching;\n", "", "member deletion"),
    ("world/bodies.h", "float pitch;", "int32_t pitch;", "member change"),
    ("detail/host_table.h", "uint32_t ticks", "uint64_t ticks", "member change"),
    ("world/bodies.h", "struct wk_query {", "struct wk_query {\n int more;", "kinds moved"),
    ("instruction/elements.h", "} wk_info;", "int more;\n} wk_info;", "wk_info is fixed"),
    ("command.h", "} wk_command;", "bool more;\n} wk_command;", "must lie beyond"),
    ("tick.h", "    WK_PHASE_INDEX,", "    WK_PHASE_EARLY, WK_PHASE_INDEX,", "enumerator change"),
    ("instruction/elements.h", "WK_POSITION = 1 << 3", "WK_POSITION = 1 << 9", "WK_POSITION"),
    ("npc/creatures.h", '"damaged"', '"hurt"', "WK_EVENT_DAMAGED"),
    ("maths.h", "wk_heading(double yaw)", "wk_heading(float yaw)", "wk_heading"),
    ("maths.h", "wk_random_index(", "wk_random_below(", "wk_random_index"),
]
GROWTH = [
    ("instruction/elements.h", SENSOR_END, "int more;\n" + SENSOR_END),
    ("detail/host_table.h", "} wk_host_table;", "void (*more)(void);\n} wk_host_table;"),
    ("instruction/elements.h", "} wk_moment;", ", WK_MOMENT_MORE\n} wk_moment;"),
]
NEXT_MINOR = ("base.h", "WK_SDK_MINOR 0", "WK_SDK_MINOR 1")


def said_of(*edits):
    with tempfile.TemporaryDirectory() as folder:
        include = shutil.copytree(RELEASE / "include", Path(folder) / "include")
        for header, old, new in edits:
            path = include / "wildkin" / header
            assert old in path.read_text(), old
            path.write_text(path.read_text().replace(old, new, 1))
        return "\n".join(abi.faults(RELEASE, include))


abi.require_recorded_processor()
for *edit, complaint in BREAKS:
    said = said_of(edit, NEXT_MINOR)
    assert complaint in said, f"{edit} gave: {said}"
assert said_of(*GROWTH) == "the SDK has changed, so raise WK_SDK_MINOR"
assert said_of(*GROWTH, NEXT_MINOR) == ""
