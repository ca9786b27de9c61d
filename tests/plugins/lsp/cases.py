"""`wildkin lsp`, on a pack whose templates lie in a zip. Usage: cases.py PROGRAM CASE"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from urllib.parse import unquote, urlparse

from client import PATIENCE, Client, position

PROGRAM = sys.argv[1]
HERE = Path(__file__).resolve().parent
TEMPLATE = """{
  "Type": "Abstract", "NameTranslationKey": "beast", "StartState": "Idle",
  "Parameters": {
    "Health": { "Value": 20, "Description": "How much it can take." },
    "Look": { "Value": "Box" },
    "Secret": { "Value": 1, "Private": true }
  },
  "MaxHealth": { "Compute": "Health * 2 * Secret" },
  "Appearance": { "Compute": "Look" },
  "MotionControllerList": [{ "Type": "Walk" }],
  "Instructions": [
    { "Sensor": { "Type": "State", "State": "Idle" }, "Actions": [{ "Type": "State", "State": "Hunt" }] },
    { "Sensor": { "Type": "State", "State": "Hunt" }, "BodyMotion": { "Type": "Wander" } }
  ]
}"""  # noqa: E501
WOLF = '{ "Type": "Variant", "Reference": "Template", "Modify": { "Health": 30 } }'


class Bench:
    def __init__(self, folder):
        self.folder = folder
        self.roles = folder / "my päck/Server/NPC/Roles"
        self.roles.mkdir(parents=True)
        with zipfile.ZipFile(folder / "base.zip", "w") as base:
            base.writestr("Server/NPC/Roles/Template.json", TEMPLATE)
            base.writestr("Server/Models/Box.json", "{}")
        (folder / "my päck/wildkin.ini").write_text("[assets]\npack = ../base.zip\n")
        self.wolf = self.roles / "Wolf.json"
        self.wolf.write_text(WOLF)
        self.environment = {**os.environ, "XDG_CACHE_HOME": str(folder / "cache")}
        self.client = Client(PROGRAM, environment=self.environment)

    def ask_at(self, method, marked, name="New", **more):
        """Asks about the place that | marks, in a file that was never saved."""
        path = self.roles / f"{name}.json"
        text = marked.replace("|", "")
        self.client.open(path, text)
        return self.client.ask(f"textDocument/{method}", {
            "textDocument": {"uri": path.as_uri()}, "position": position(text, marked.index("|")),
            **more})

    def labels(self, marked):
        return {item["label"] for item in self.ask_at("completion", marked)["items"]}

    def hover(self, marked):
        return self.ask_at("hover", marked)["contents"]["value"]


def in_role(part):
    return '{ "Type": "Generic", "Instructions": [' + part


def text_at(location, text):
    start, end = location["range"]["start"], location["range"]["end"]
    line = text.split("\n")[start["line"]].encode("utf-16-le")
    return line[2 * start["character"]:2 * end["character"]].decode("utf-16-le")


def test_diagnostics_follow_unsaved_text_in_utf16(bench):
    client = bench.client
    assert client.open(bench.wolf, WOLF) == []
    text = '{ "$Comment": "🐺é", "Type": "Variant", "Reference": "Template",\r\n' \
        ' "$x": "🐺", "Modify": { "Helth": 3 } }'
    [found] = client.change(bench.wolf, text=text)
    assert (found["code"], text_at(found, text)) == ("unknown-parameter", '"Helth"')
    [fix] = client.ask("textDocument/codeAction", {
        "textDocument": {"uri": bench.wolf.as_uri()}, "range": found["range"], "context": {}})
    [edit] = fix["edit"]["changes"][bench.wolf.as_uri()]
    assert client.change(bench.wolf, range=edit["range"], text=edit["newText"]) == []
    assert bench.wolf.read_text() == WOLF


def test_an_edit_shows_in_the_open_files_that_use_it(bench):
    client = bench.client
    own = bench.roles / "Template.json"
    assert client.open(own, TEMPLATE) == []
    assert client.open(bench.wolf, WOLF) == []
    version = client.count
    client.change(own, text=TEMPLATE.replace("Health\"", "Life\"", 1).replace("Health *", "Life *"))
    assert client.diagnostics(bench.wolf, version)[0]["code"] == "unknown-parameter"


def test_a_save_checks_unopened_files_on_other_threads(bench):
    client = bench.client
    client.open(bench.wolf, WOLF)
    fox = bench.roles / "Fox.json"
    for text, count in (WOLF.replace("Template", "Templat"), 1), (WOLF, 0):
        fox.write_text(text)
        client.tell("textDocument/didSave", {"textDocument": {"uri": bench.wolf.as_uri()}})
        assert len(client.diagnostics(fox)) == count


def test_completion(bench):
    variant = '{ "Type": "Variant", "Reference": "Template", "Modify": { '
    assert bench.labels(variant + '"Health": 3, "|') == {"Look", "_InteractionVars"}
    assert bench.labels(variant + '"Look": "|" } }') >= {"Box"}
    assert bench.labels('{ "Type": "Variant", "Reference": "T|') >= {"Template", "Wolf"}
    sensors = bench.labels(in_role('{ "Sensor": { "Type": "Pl|" } }] }'))
    assert "Player" in sensors and "Seek" not in sensors
    attributes = bench.labels(in_role('{ "Sensor": { "Range": 3, |, "Type": "Player" }'))
    assert "MinRange" in attributes and "Range" not in attributes
    assert "Attack" in bench.labels(in_role('{ "Actions": [{ "Type": |'))
    assert bench.labels(in_role('{ "Continue": | }')) == {"true", "false"}
    assert bench.labels(TEMPLATE.replace('"Hunt" }]', '"|" }]')) == {"Idle", "Hunt"}
    assert bench.labels(TEMPLATE.replace("* 2", "* |")) == {"Health", "Look", "Secret"}
    flags = '{ "Actions": [{ "Type": "SetFlag", "Name": "Fed" }], "Sensor": { "Type": "Flag", "Name": "|'
    assert bench.labels(in_role(flags)) == {"Fed"}

    marked = in_role('{ "Sensor": { "Type": "Pl| } }] }')
    [edit] = [item["textEdit"] for item in bench.ask_at("completion", marked)["items"]
              if item["label"] == "Player"]
    assert (text_at(edit, marked), edit["newText"]) == ("Pl", 'Player"')


def test_hover(bench):
    shown = bench.hover(WOLF.replace("Health", "Hea|lth"))
    assert "How much it can take." in shown and "Default: `20`" in shown and "Value: `30`" in shown
    assert "Value: `40`" in bench.hover(TEMPLATE.replace("MaxHealth", "Max|Health"))
    assert "gives: `40`" in bench.hover(TEMPLATE.replace("Health *", "Hea|lth *"))
    assert "`Wander`\n\n" in bench.hover(TEMPLATE.replace("Wander", "Wan|der"))
    assert "above 0" in bench.hover(in_role('{ "Sensor": { "Type": "Player", "Ran|ge": 3 } }] }'))


def test_definition_and_references(bench):
    [place] = bench.ask_at("definition", WOLF.replace("Health", "Hea|lth"))
    copy = Path(unquote(urlparse(place["uri"]).path))
    assert copy.is_relative_to(bench.folder / "cache") and text_at(place, copy.read_text()) == "Health"
    assert bench.ask_at("definition", WOLF.replace("Template", "Temp|late"))[0]["uri"] == place["uri"]
    [place] = bench.ask_at("definition", TEMPLATE.replace('"Hunt" }]', '"Hu|nt" }]'))
    assert place["range"]["start"]["line"] == 12

    def files(marked):
        places = bench.ask_at("references", marked, context={"includeDeclaration": False})
        return sorted(place["uri"].rsplit("/")[-1] for place in places)
    assert files(WOLF.replace("Template", "Temp|late")) == ["New.json", "Wolf.json"]
    assert files(WOLF.replace("Health", "Hea|lth")) == ["New.json", "Template.json", "Wolf.json"]


def test_half_typed_text_never_ends_it(bench):
    texts = [TEMPLATE[:end] + "|" for end in range(0, len(TEMPLATE), 11)]
    texts += [TEMPLATE[:at] + "|" + TEMPLATE[at + 9:] for at in range(0, len(TEMPLATE), 23)]
    texts += ['{"Instructions":[' * 2000 + "|", '|"\\', "[|]", "{{|}}", '{"Value": |', "/*|"]
    for text in texts:
        for method in "completion", "hover", "definition":
            assert "error" not in (bench.ask_at(method, text) or ())


def test_malformed_messages_never_end_it(bench):
    client = bench.client
    for body, code in (b"{", -32700), (b"\xff\x00", -32700), (b"[]", -32600), (b'{"method": 3}', -32600):
        client.send(body)
        assert client.wait_for(lambda message: "error" in message)["error"]["code"] == code
    client.write(b"noise\r\nContent-Length: -4\r\n\r\n"
                 b"Content-Length: 99999999999999\r\n\r\nA: b\r\n\r\n")
    assert client.ask("no/such", None)["error"]["code"] == -32601
    client.open(bench.wolf, WOLF)
    known = {"uri": bench.wolf.as_uri()}
    far = {"line": 1e300, "character": -1}
    for params in None, [], {"textDocument": 3}, {"textDocument": {"uri": "file:///", "text": ""}}, {
            "textDocument": known, "position": far, "range": "x",
            "contentChanges": [3, {"range": {"start": far}, "text": "x"}]}:
        for method in "didOpen", "didChange", "didSave":
            client.tell(f"textDocument/{method}", params)
        for method in "completion", "hover", "definition", "references", "codeAction":
            assert "error" not in (client.ask(f"textDocument/{method}", params) or ())
    assert client.change(bench.wolf, text=WOLF) == []


def test_neovim(bench):
    if not shutil.which("nvim"):
        print("skipped: there is no nvim")
        sys.exit(77)
    page = (HERE.parents[2] / "docs/authoring.md").read_text(encoding="utf-8")
    init = bench.folder / "init.lua"
    init.write_text(re.search(r"(?s)```lua[^\n]*\n(.*?)```", page)[1])
    places = {f"XDG_{kind}_HOME": str(bench.folder) for kind in ("CONFIG", "DATA", "STATE")}
    path = f"{Path(PROGRAM).parent}:{os.environ['PATH']}"
    subprocess.run(["nvim", "--headless", "-n", "-i", "NONE", "-u", init, bench.wolf,
                    "-c", f"luafile {HERE}/neovim.lua"], stdin=subprocess.DEVNULL, check=True,
                   env={**bench.environment, **places, "PATH": path}, timeout=PATIENCE)


with tempfile.TemporaryDirectory() as scratch:
    own = Bench(Path(scratch).resolve())
    globals()["test_" + sys.argv[2]](own)
    own.client.close()
