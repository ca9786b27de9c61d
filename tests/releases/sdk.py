"""Reads a copy of the SDK's headers: its calls, types, constants and ABI."""

import re
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parents[1]
CURRENT = SOURCE / "sdk/include"

CALL = re.compile(r"(?m)^(?P<comment>/\*(?:(?!\*/)[\s\S])*\*/\n)?(?:WK_PRINTF\(\d, \d\)\s)?"
                  r"(?:static inline|WK_EXPORT) (?P<result>[^(#]*?)(?P<name>wk_\w+)"
                  r"(?P<parameters>\((?:[^()]|\([^()]*\))*\))")


def headers(include: Path) -> list[Path]:
    return sorted(include.rglob("*.h"))


def text_of(include: Path) -> str:
    return "".join(path.read_text(encoding="utf-8") for path in headers(include))


def includes(include: Path) -> str:
    return "".join(f"#include <{path.relative_to(include)}>\n" for path in headers(include))


def is_public(name: str) -> bool:
    return not name.lower().startswith("wk_detail")


def calls(include: Path) -> list[re.Match[str]]:
    return [call for call in CALL.finditer(text_of(include)) if is_public(call["name"])]


def types(include: Path) -> list[str]:
    """The structs and enums that have a body."""
    return sorted(set(re.findall(r"(?m)^(?:typedef )?((?:struct|enum) wk_\w+) \{",
                                 text_of(include))))


def enumerators(include: Path) -> list[str]:
    code = re.sub(r"(?s)/\*.*?\*/", "", text_of(include))
    bodies = re.findall(r"\benum (?:\w+ )?\{([^}]*)\}", code)
    return [item.split()[0] for body in bodies for item in body.split(",")]


def cc(include: Path, code: str, *options: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["cc", "-std=c11", "-Werror", f"-I{include}", *options, "-xc", "-"],
                          input=code, text=True, capture_output=True, check=False)


def macros(include: Path) -> dict[str, str]:
    defined = cc(include, includes(include), "-E", "-dM").stdout
    return {name: "".join(body.split())
            for name, body in re.findall(r"(?m)^#define (WK_\w+)(.*)", defined)}


def version(include: Path) -> str:
    defined = macros(include)
    return f"{defined['WK_SDK_MAJOR']}.{defined['WK_SDK_MINOR']}"


def write_abi(include: Path, scratch: Path, target: Path) -> None:
    """abidw describes only what a library exports, so this one has a variable of every type."""
    variables = "".join(f"{name} a_{name.split()[1]} = {{0}};\n" for name in types(include))
    library = scratch / "sdk.so"
    built = cc(include, includes(include) + variables, "-g", "-shared", "-fPIC", "-o", library)
    if built.returncode:
        raise SystemExit(built.stderr)
    subprocess.run(["abidw", "--no-corpus-path", "--no-comp-dir-path", "--no-show-locs",
                    "--no-elf-needed", "--out-file", target, library], check=True)
