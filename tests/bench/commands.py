"""How late commands and pages make a real server's ticks. Usage: commands.py PACK BUILD"""

import http.client
import json
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

SOURCE = Path(__file__).resolve().parents[2]
PACK, BUILD = (Path(argument).resolve() for argument in sys.argv[1:3])
NPCS, HERD, RUNS = 10000, 5, 5
COMMANDS = [
    "stats", "list", "get @all", "hash", "positions -9 -9 999 999 limit 10000", "tree @all", "why first",
    "elements", "pack ids", "terrain 0 0", "target @role:Wolf first", "damage @alive 0.1",
    "autosave now", "save", "load", "pack reload", "plugin reload flock", "config reload",
]


class Server:
    def __init__(self, folder):
        shutil.copytree(SOURCE / "assets/wilds", folder / "wilds")
        packs = [folder / "wilds"] if PACK.name == "wilds" else [PACK, folder / "wilds"]
        herds = [f"spawn {'Sheep' if i % 10 else 'Wolf'} {i % 45 * 9} 0 {i // 45 * 9} flock {HERD}"
                 for i in range(NPCS // HERD)]
        (folder / "start.txt").write_text("\n".join(["spawn Guard -50 0 -50 as first", *herds]))
        settings = ["web.port=0", "web.token_file=token", "server.script=start.txt",
                    f"plugins.load={BUILD}/tests/mods/lateness.so", "plugins.watch=false",
                    "save.file=world.db",
                    *(f"assets.pack={pack}" for pack in packs)]
        self.process = subprocess.Popen(
            [BUILD / "bin/wildkin", "run", *(word for each in settings for word in ("--set", each))],
            cwd=folder, stdin=subprocess.DEVNULL, stderr=(folder / "log").open("w"))
        while "is running" not in (log := (folder / "log").read_text()):
            assert self.process.poll() is None, log
            time.sleep(0.1)
        self.port = int(log.split("http://127.0.0.1:")[1].split("/")[0])
        self.token = (folder / "token").read_text().strip()

    def request(self, path, body=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        connection.request("POST" if body else "GET", path, body,
                           {"Authorization": f"Bearer {self.token}"})
        response = connection.getresponse()
        text = response.read()
        assert response.status == 200 and not text.startswith(b'{"ok":false'), (body or path, text)
        return text

    def ask(self, command):
        return self.request("/api/command", command)


def measure(server, name, act, prepare=None):
    late, took = [], []
    for _ in range(RUNS):
        if prepare:
            server.ask(prepare)
        time.sleep(0.3)
        server.ask("lateness")
        time.sleep(0.1)
        began = time.monotonic()
        act()
        took.append((time.monotonic() - began) * 1000)
        time.sleep(0.2)
        late.append(json.loads(server.ask("lateness"))["ms"])
    print(f"| {name} | {median(took):.0f} | {median(late):.1f} | {max(late):.1f} |", flush=True)


def rewrite_role(server):
    checksum = json.loads(server.ask("pack read Wolf"))["checksum"]
    edit = {"role": "Wolf", "checksum": checksum, "from": 1, "to": 1, "text": " "}
    server.ask(f"pack write {json.dumps(edit)}")


def measure_all(server):
    print("| Request | Answered in, ms | Latest tick, ms late: median | worst |\n|---|---|---|---|")
    for command in COMMANDS:
        measure(server, f"`{command}`", lambda: server.ask(command))
    measure(server, "`pack problems`", lambda: server.ask("pack problems"), "pack reload")
    measure(server, "`pack write`", lambda: rewrite_role(server))
    for page in ("/", "/metrics"):
        measure(server, f"the page `{page}`", lambda: server.request(page))
    with ThreadPoolExecutor(20) as clients:
        measure(server, "20 times `list` at once", lambda: list(clients.map(server.ask, ["list"] * 20)))


with tempfile.TemporaryDirectory() as scratch:
    running = Server(Path(scratch))
    try:
        measure_all(running)
    finally:
        running.process.terminate()
        running.process.wait()
