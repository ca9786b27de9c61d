"""Usage: abi.py RELEASE

Checks that a mod built for the release, or its source, means the same with today's headers.
"""

import platform
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import sdk

# A mod never allocates, embeds or indexes these, or else it says how large it knows them to be.
# Descriptors, which begin with their size, and tables of functions may grow too. All else is fixed.
GROWING = set("""
    wk_plugin wk_clock wk_entry wk_component wk_thread wk_event wk_reply wk_tool_call wk_field
    wk_assets wk_world wk_instructions wk_npcs wk_movement wk_combat wk_game
    wk_role wk_element wk_expression wk_source wk_sky wk_chunk wk_route wk_common_keys
    wk_body wk_creature wk_mind wk_player wk_dropped wk_damage_record wk_statistics
    wk_abilities wk_drive wk_use wk_situation wk_plan wk_option wk_options
    wk_state_change wk_life_event wk_block_event wk_attack_event
    wk_hands wk_interacted_event wk_prompt_event wk_shop_event wk_task_event wk_seat wk_flock_event
    wk_animation_event wk_attachment_event wk_appearance_event wk_rename_event wk_sound_event
    wk_particle_event wk_speech_event wk_attack_cues wk_projectile_event wk_guard_event
    wk_heal_event wk_effect_event wk_teleport_event wk_probe_event wk_choice_event wk_fill_event
    wk_chunk_event wk_role_event
    wk_game_box wk_game_player wk_game_npc wk_game_event""".split())
# The members of these begin other descriptors.
PREFIXES = {"wk_descriptor", "wk_element_type", "wk_role_element"}


def structs(abi):
    """Each struct's size, and its members' offsets, in bytes."""
    return {struct.get("name"): (
                int(struct.get("size-in-bits")) // 8,
                {member[0].get("name"): int(member.get("layout-offset-in-bits")) // 8
                 for member in struct.findall("data-member") if member[0].get("name")})
            for struct in ElementTree.parse(abi).iter("class-decl")
            if struct.get("name").startswith("wk_") and struct.find("data-member") is not None}


def may_grow(name, members):
    sized = members.get("size") == 0 and name not in PREFIXES | {"wk_layout"}
    return sized or name in GROWING or (name.endswith("_table") and "size" not in members)


def growth_faults(old_abi, new_abi):
    now = structs(new_abi)
    for name, (size, members) in structs(old_abi).items():
        new_size, new_members = now.get(name, (size, members))
        added = {member: at for member, at in new_members.items() if member not in members}
        if (added or new_size != size) and not may_grow(name, members):
            yield f"{name} is fixed, and may not grow"
        for member, at in added.items():
            # An old mod's padding need not be zero.
            if at < size:
                yield f"{name}.{member} must lie beyond the {size} bytes that old mods know"


def abidiff_faults(old_abi, new_abi):
    """Its exit status is the same for appending and for reordering, so read what it says."""
    result = subprocess.run(["abidiff", "--leaf-changes-only", old_abi, new_abi], text=True,
                            capture_output=True, check=False)
    broken = r"(data member|enumerator) (change|deletion)|[1-9]\d* Removed"
    if result.returncode & 3 or re.search(broken, result.stdout):
        yield "abidiff reports:\n" + result.stdout + result.stderr


def assertions(release, scratch):
    """C that compiles only where every offset, constant and signature is the release's."""
    kept = release / "include"
    code = sdk.includes(kept)
    for name, (_, members) in structs(release / "sdk.abi").items():
        for member, at in members.items():
            offset = f"offsetof(struct {name}, {member})"
            code += f'_Static_assert({offset} == {at}, "{name}.{member} moved");\n'
    for call in sdk.calls(kept):
        signature = f"{call['result']}(*){call['parameters']}"
        same = f"_Generic(&{call['name']}, {signature}: 1, default: 0)"
        code += f'_Static_assert({same}, "{call["name"]} has another signature");\n'
    prints = "".join(f'printf("_Static_assert({name} == %d, \\"{name} changed\\");\\n", {name});'
                     for name in sdk.enumerators(kept))
    sdk.cc(kept, f"{sdk.includes(kept)}#include <stdio.h>\nint main(void) {{{prints}}}",
           "-o", scratch / "constants").check_returncode()
    return code + subprocess.check_output([scratch / "constants"], text=True)


def macro_faults(kept, include):
    now = sdk.macros(include)
    for name, body in sdk.macros(kept).items():
        if now.get(name) != body and name != "WK_SDK_MINOR":
            yield f"the macro {name} has changed or gone"


def surface(include, abi):
    return (structs(abi), sdk.macros(include), sdk.enumerators(include),
            {call["name"] for call in sdk.calls(include)})


def faults(release, include):
    kept, old_abi = release / "include", release / "sdk.abi"
    with tempfile.TemporaryDirectory() as folder:
        new_abi = Path(folder) / "sdk.abi"
        sdk.write_abi(include, Path(folder), new_abi)
        yield from abidiff_faults(old_abi, new_abi)
        yield from growth_faults(old_abi, new_abi)
        yield from macro_faults(kept, include)
        compiled = sdk.cc(include, assertions(release, Path(folder)), "-fsyntax-only")
        if compiled.returncode:
            yield compiled.stderr
        if sdk.version(include) == sdk.version(kept):
            if surface(include, new_abi) != surface(kept, old_abi):
                yield "the SDK has changed, so raise WK_SDK_MINOR"


def require_recorded_processor():
    if platform.machine() != "x86_64":
        print("skipped: the ABI is recorded for x86-64")
        sys.exit(77)


if __name__ == "__main__":
    require_recorded_processor()
    sys.exit("\n".join(faults(Path(sys.argv[1]), sdk.CURRENT)) or None)
