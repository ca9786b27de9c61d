"""Usage: examples.py PROGRAM PAGE

Follows a page's fenced blocks from top to bottom in a scratch folder, as a reader would.
docs/developing.md tells how to mark a block.
"""

import json
import re
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

from pages import SOURCE, Fault, blocks_of
from reader import Reader, eventually

WILDS = shlex.quote(str(SOURCE / "assets/wilds"))
COMPILER = (f"cc -std=c11 -Wall -Wextra -Wconversion -Wshadow -Werror "
            f"-I{shlex.quote(str(SOURCE / 'sdk/include'))}")
MARKS = {"above", "as", "fails", "file", "frame", "needs", "skip", "waits"}
HOLE = "@BLOCK@"

ROLE = {"Type": "Generic", "NameTranslationKey": "Example", "Appearance": "Wolf", "MaxHealth": 10,
        "MotionControllerList": [{"Type": "Walk"}], "Instructions": [{"Sensor": {"Type": "Any"}}]}
# What `json as=...` may name, and the keys of a role that hold such a part.
PARTS_OF_A_ROLE = {
    "keys": lambda part: part,
    "instructions": lambda part: {"Instructions": part},
    "instruction": lambda part: {"Instructions": [part]},
    "action": lambda part: {"Instructions": [{"Actions": [part]}]},
}


def pattern_of(shown):
    """`...` stands for any text, and alone for any lines. The width of a gap does not count."""
    def line_pattern(line):
        if line.strip() == "...":
            return r"(?:.*\n)*?"
        return ".*".join(map(re.escape, " ".join(line.split()).split("..."))) + r"\n"

    return re.compile("".join(line_pattern(line) for line in shown if line.strip()))


def compare(command, shown, output):
    lines = "".join(" ".join(line.split()) + "\n" for line in output.splitlines() if line.strip())
    if not pattern_of(shown).fullmatch(lines):
        raise Fault(f"`{command}` printed\n{output}\nbut the page shows\n" + "\n".join(shown))


def steps_of(transcript):
    """Each prompt, its command, and the lines shown after it."""
    steps = [("", "", [])]
    for line in re.split(r"(?<!\\)\n", transcript.rstrip("\n")):
        typed = re.fullmatch(r"(\$|wildkin>) (.*)", line, re.DOTALL)
        if typed:
            steps.append((*typed.groups(), []))
        else:
            steps[-1][2].append(line)
    return steps


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def in_one_reload(path, text):
    """Saves as an editor does, so that a watching server never sees half a file."""
    put(path.with_name(".saving"), text).replace(path)
    return path


class Follower:
    """Has a `check_LANGUAGE` for each kind of block."""

    def __init__(self, reader):
        self.reader = reader
        self.frame = None
        self.unused = None  # a block whose file no command has yet had the chance to read

    def follow(self, block):
        if unknown := block.marks.keys() - MARKS:
            raise Fault(f"unknown marks: {', '.join(sorted(unknown))}")
        if "skip" in block.marks:
            if not block.marks["skip"]:
                raise Fault('give the reason: skip="..."')
            return
        check = getattr(self, f"check_{block.language}", None)
        if not check:
            raise Fault(f'no check covers a "{block.language}" block: mark it skip="REASON"')
        block.text = self.reader.with_free_ports(block.text)
        check(block)

    def named_file(self, block):
        name = block.marks["file"]
        if name not in block.lead_in and block.language != "diff":
            raise Fault(f"the text above does not tell the reader to call this {name}")
        self.unused = block
        return self.reader.path(name)

    def save(self, block, name):
        """Writes the file that the block is marked as, or else one out of the reader's sight."""
        if "file" in block.marks:
            return in_one_reload(self.named_file(block), block.text)
        return put(self.reader.scratch / f"block-{block.line}" / name, block.text)

    def check_sh(self, block):
        # `set -e` lets the left side of `&&` fail, so each line's status is looked at too.
        self.reader.must_run(re.sub(r"(?m)^.*&&.*(?<!\\)$", r"\g<0>\n(exit $?)", block.text))
        self.unused = None

    def check_console(self, block):
        steps = steps_of(block.text)
        for step in steps:
            fails = "fails" in block.marks and step is steps[-1]
            self.take_step(*step, fails=fails, waits="waits" in block.marks)
        self.unused = None

    def take_step(self, prompt, command, shown, fails, waits):
        starts_server = prompt == "$" and re.fullmatch(r"wildkin run(?!.*(&|--seconds)).*", command)
        logged = [line for line in shown if starts_server or prompt != "$" and line[:1] == "["]
        printed = [line for line in shown if line not in logged]

        def attempt():
            status, output = (self.reader.run if prompt == "$" else self.reader.type)(command)
            compare(command, printed, output)
            if bool(status) != fails:
                raise Fault(f"`{command}` ended with status {status}")

        if starts_server:
            self.reader.start_server(command)
        elif prompt:
            eventually(attempt) if waits else attempt()
        elif printed or logged and not self.reader.server:
            raise Fault("output comes before any command")
        for line in logged:
            if line != "...":
                self.reader.await_log(pattern_of([line]))

    def check_diff(self, block):
        if "file" not in block.marks:
            raise Fault("mark a diff with the file=... that it changes")
        path = self.named_file(block)
        lines = block.text.splitlines()
        old, new = ("".join(line[1:] + "\n" for line in lines if line[:1] != other) for other in "+-")
        self.edit(path, old, new)

    def edit(self, path, old, new):
        text = path.read_text(encoding="utf-8")
        if text.count(old) != 1:
            raise Fault(f"{path.name} holds the old lines {text.count(old)} times:\n{text}")
        in_one_reload(path, text.replace(old, new))
        if path.suffix == ".c":
            self.reader.must_run(f"{COMPILER} -fsyntax-only {path}")

    def check_c(self, block):
        if "frame" in block.marks:
            self.frame = block.text
            return
        if place := block.marks.get("above"):
            self.edit(self.named_file(block), place, f"{block.text}\n{place}")
            return
        if self.frame:
            block.text, self.frame = self.frame.replace(HOLE, block.text), None
        source = self.save(block, "example.c")
        built = self.reader.scratch / f"block-{block.line}.so"
        self.reader.must_run(f"{COMPILER} -shared -fPIC -fvisibility=hidden {source} -lm -o {built}")
        if "WK_PLUGIN(" in block.text:
            self.reader.must_run(f"echo step 1 | wildkin batch --plugin {built}")

    def check_json(self, block):
        if "file" in block.marks:
            self.save(block, None)
            return
        kind = block.marks.get("as")
        if not kind:
            raise Fault("mark JSON with the file=... that it is, or as=... what to check it")
        if kind in PARTS_OF_A_ROLE:
            block.text = json.dumps(ROLE | PARTS_OF_A_ROLE[kind](json.loads(block.text)), indent=1)
            kind = "NPC/Roles"
        pack = self.reader.scratch / f"block-{block.line}"
        put(pack / "manifest.json", '{ "Group": "Manual", "Name": "Example" }')
        self.save(block, f"Server/{kind}/Example.json")
        self.check_pack(pack)

    def check_pack(self, pack):
        """An example may name a model or an item without showing it, and has no other excuse."""
        _, output = self.reader.run(f"wildkin check {pack} --pack {WILDS} --format json")
        problems = [each["message"] for each in json.loads(output)["diagnostics"]
                    if (each["severity"], each["code"]) != ("warning", "missing-asset")]
        if problems:
            raise Fault("\n".join(problems))

    def check_ini(self, block):
        output = self.reader.must_run(f"wildkin config --config {self.save(block, 'example.ini')}")
        if warnings := re.findall(r".*warning: .*", output):
            raise Fault("\n".join(warnings))

    def check_scenario(self, block):
        path = self.save(block, "example.scenario")
        if "file" not in block.marks:
            self.reader.must_run(f"wildkin test {path} --pack {WILDS}")

    def check_cmake(self, block):
        """Only a later command can tell whether such a file is right."""
        if "file" not in block.marks:
            raise Fault("mark it with the file=... that a later command reads")
        self.save(block, None)

    check_js = check_text = check_cmake


def lacks(need):
    if need == "node_modules":
        return not (SOURCE / "tests" / need).is_dir()
    return not shutil.which(need) and not shutil.which(need, path="/usr/sbin")


def follow_page(page, follower):
    for block in blocks_of(page):
        if missing := [need for need in block.marks.get("needs", "").split() if lacks(need)]:
            print(f"skipped: {page.name} from line {block.line} on, which needs {missing[0]}")
            sys.exit(77)
        try:
            follower.follow(block)
        except (Fault, OSError, ValueError) as fault:
            sys.exit(f"{page}:{block.line}: {fault}")
    if follower.unused:
        sys.exit(f"{page}:{follower.unused.line}: no command follows that could use this file")


def main(program, page):
    with tempfile.TemporaryDirectory(prefix="wildkin-manual-") as scratch:
        reader = Reader(Path(program).resolve(), Path(scratch))
        reader.environment["CHECKOUT"] = str(SOURCE)
        try:
            follow_page(Path(page), Follower(reader))
        finally:
            reader.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
