"""The real Luanti server, headless, in a world of its own that only this machine can join."""

import json
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from player import Player

HERE = Path(__file__).resolve().parent
PATIENCE = int(os.environ.get("PATIENCE", 180))  # seconds; only a failure waits so long
SEED, MEADOW = 7, (-20, 15, -460)  # grassland for 50 nodes around

SETTINGS = {
    "bind_address": "127.0.0.1", "ipv6_server": "false", "server_announce": "false",
    "secure.trusted_mods": "wildkin", "name": "owner", "enable_damage": "true",
    "mg_name": "v7", "fixed_map_seed": SEED, "static_spawnpoint": "%d,%d,%d" % MEADOW,
    "time_speed": 0, "world_start_time": 12000, "disable_anticheat": "true",
    "max_block_generate_distance": 2, "max_block_send_distance": 4, "sqlite_synchronous": 0,
    "debug_log_level": "", "deprecated_lua_api_handling": "log",
}


def find_program():
    """Exits with 77 if there is none."""
    program = shutil.which("minetestserver", path="/usr/lib/minetest:" + os.environ["PATH"])
    if not program:
        print("skipped: the Luanti tests need Debian's minetest-server")
        sys.exit(77)
    return program


def free_port(kind=socket.SOCK_DGRAM):
    with socket.socket(socket.AF_INET, kind) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """Installs the mod as an owner would. `ini` is added to its wildkin.ini."""

    def __init__(self, mod, ini="", settings=None):
        self.program = find_program()
        self.folder = Path(tempfile.mkdtemp(prefix="wildkin_luanti_"))
        self.world = self.folder / "world"
        self.mods = self.world / "worldmods"
        self.mod = self.mods / "wildkin"
        self.settings = SETTINGS | (settings or {})
        self.process = None
        self.players = []
        self.add_mod(HERE / "mods/driver")
        (self.world / "world.mt").write_text(
            "gameid = minetest\nbackend = sqlite3\nmod_storage_backend = sqlite3\n"
            "player_backend = sqlite3\nauth_backend = sqlite3\n")
        if mod:
            self.add_wildkin(mod, ini)

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        self.stop(signal.SIGKILL)
        if kind:
            print(self.log()[-6000:])
        shutil.rmtree(self.folder)

    def add_mod(self, source):
        shutil.copytree(source, self.mods / Path(source).name, symlinks=True)
        return self.mods / Path(source).name

    def add_wildkin(self, source, ini):
        with open(self.add_mod(source) / "wildkin.ini", "a") as file:
            file.write(ini)

    def start(self):
        self.port = free_port()
        lines = [f"{key} = {value}\n" for key, value in self.settings.items()]
        (self.folder / "minetest.conf").write_text("".join(lines))
        # Forgetting the accounts lets the same names join again.
        (self.world / "auth.sqlite").unlink(missing_ok=True)
        environment = {"HOME": str(self.folder), "TMPDIR": str(self.folder), "PATH": os.environ["PATH"]}
        with open(self.folder / "log", "w") as log:
            self.process = subprocess.Popen(
                [self.program, "--world", self.world, "--config", self.folder / "minetest.conf",
                 "--port", str(self.port), "--logfile", "", "--color", "never"],
                stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=environment, cwd=self.folder)
        self.lua("return true")

    def stop(self, how=signal.SIGTERM):
        if self.process:
            self.process.send_signal(how)
            self.process.wait(PATIENCE)
            self.process = None
        for player in self.players:
            player.leave()
        self.players = []

    def log(self):
        path = self.folder / "log"
        return path.read_text(errors="replace") if path.exists() else ""

    def until(self, condition, what, pause=0.02):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert self.process.poll() is None, f"the server has stopped, before {what}"
            assert time.monotonic() < deadline, f"gave up waiting for {what}"
            time.sleep(pause)
        return result

    def lua(self, code):
        """Runs code in the driver, an untrusted mod, in a coroutine that may wait."""
        answer = self.world / "answer.json"
        (self.world / "question.tmp").write_text(code)
        (self.world / "question.tmp").rename(self.world / "question.lua")
        self.until(answer.exists, code)
        reply = json.loads(answer.read_text(errors="replace"))
        answer.unlink()
        assert reply["ok"], f"{reply.get('value')}\nin: {code}"
        return reply.get("value")

    def wait(self, expression):
        return self.lua(f"return wait(function() return {expression} end)")

    def wait_for_log(self, text):
        self.until(lambda: text in self.log(), f"the log to say: {text}", 0.1)

    def join(self, name="1337gamer"):
        player = Player(name, self.port)
        self.players.append(player)
        self.lua(f"""player = wait(function() return core.get_player_by_name("{name}") end)
                     wait(function() return player:get_look_horizontal() > 0 end)
                     wait(function() return core.get_node_or_nil(player:get_pos()) end)""")
        return player

    def stored(self):
        """What the server has committed of the mod's storage."""
        database = sqlite3.connect(f"file:{self.world}/mod_storage.sqlite?mode=ro", uri=True, timeout=60)
        rows = database.execute("SELECT key, value FROM entries WHERE modname = 'wildkin'").fetchall()
        database.close()
        return dict(rows)

    def complaints(self):
        lines = self.log().replace(str(self.folder), "").splitlines()
        return [line for line in lines if "ERROR" in line or ("WARNING" in line and "wildkin" in line)]
