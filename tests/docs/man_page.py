"""Usage: man_page.py [--check] PROGRAM

Writes docs/wildkin.1 from the program's --help, or fails if that would change it.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

PAGE = Path(__file__).resolve().parents[2] / "docs/wildkin.1"
ROW = re.compile(r"^  (\S.*?)(?:  +| (?=[A-Z][a-z])|$)(.*)$", re.MULTILINE)

HEAD = r'''.\" Written by `./dev docs` from `wildkin --help`: edit that, not this page.
.TH WILDKIN 1 "" Wildkin
.SH NAME
wildkin \- an NPC server and modding host
.SH SYNOPSIS
.B wildkin
.I COMMAND
.RI [ OPTION ...]
.SH DESCRIPTION
Wildkin runs creatures written as JSON roles, and mods written in C.
A mod may add commands of its own, which
.B wildkin \-\-plugin
.I PATH
.B \-\-help
lists.'''

TAIL = r'''.SH EXIT STATUS
0 when all went well; 1 when a check, test or command found a fault;
2 when the command line or a setting was wrong.
.SH FILES
Without
.BR \-\-config ,
.B wildkin run
reads the first of these that exists, or else the demo world's settings:
.IP
.nf
wildkin.ini
config/wildkin.ini
$XDG_CONFIG_HOME/wildkin/wildkin.ini, by default under ~/.config
/etc/wildkin/wildkin.ini
.fi
.SH SEE ALSO
The manual, in
.I share/doc/wildkin
under the prefix where Wildkin is installed.'''


def help_of(program: str, *command: str) -> list[str]:
    """What is said of the command itself, and the options that every command takes."""
    text = subprocess.run([program, *command, "--help"], check=True, stdout=subprocess.PIPE,
                          encoding="utf-8").stdout
    return text.split("Options for any command:")


def roff(text: str) -> str:
    return r"\&" + text.replace("\\", r"\e").replace("-", r"\-")


def rows(text: str) -> Iterator[str]:
    for term, meaning in ROW.findall(text):
        yield f".TP\n.B {roff(term)}\n{roff(meaning)}"


def parts(program: str) -> Iterator[str]:
    overview, options = help_of(program)
    yield HEAD
    yield ".SH COMMANDS"
    for name, _ in ROW.findall(overview):
        own, _ = help_of(program, *name.split())
        usage, *lines = own.splitlines()
        yield f".SS {roff(usage.removeprefix('Usage: '))}"
        yield from (f".PP\n{roff(line)}" for line in lines if line[:1].strip())
        yield from rows(own)
    yield ".SH OPTIONS"
    yield from rows(options)
    yield TAIL


fresh = "\n".join(parts(sys.argv[-1])) + "\n"
if "--check" not in sys.argv:
    PAGE.write_text(fresh, encoding="utf-8")
elif fresh != PAGE.read_text(encoding="utf-8"):
    sys.exit("stale: wildkin.1; run ./dev docs")
