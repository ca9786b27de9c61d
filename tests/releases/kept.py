"""Usage: kept.py RELEASE BUILD

Checks that what was made for a release works with today's build.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import program
import save_file
import sdk

RELEASE, BUILD = Path(sys.argv[1]), Path(sys.argv[2])
WILDKIN = BUILD / "bin/wildkin"
EXAMPLES = RELEASE / "examples"
MODS = sorted(path for path in EXAMPLES.glob("*/*.c") if path.stem == path.parent.name)


def cc(include, source, *options):
    subprocess.run(["cc", "-std=c11", "-Wall", "-Wextra", "-Werror", "-ffp-contract=off",
                    f"-I{include}", f"-I{EXAMPLES}", source, *options], check=True)


def within(old, new):
    """`new` without the keys that it has gained."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: within(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(within, old, new))
    return new


class Kept(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        cls.scratch = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        for source in MODS:
            cc(RELEASE / "include", source, "-O1", "-shared", "-fPIC", "-fvisibility=hidden", "-lm",
               "-o", cls.scratch / f"{source.stem}.so")
        cls.options = program.options_for_save(RELEASE, cls.scratch)
        cls.load = f'load "{shutil.copy(RELEASE / "world.db", cls.scratch)}"'
        cls.facts = [json.loads(line)
                     for line in (RELEASE / "world.jsonl").read_text().splitlines()]

    def test_mods_built_with_its_headers_pass_their_scenarios(self):
        scenarios = sorted(EXAMPLES.glob("*/*.scenario"))
        self.assertGreaterEqual(len(scenarios), 5)
        subprocess.run([WILDKIN, "test", "--set", f"plugins.folder={self.scratch}", *scenarios],
                       check=True)

    def test_its_examples_compile_with_todays_headers(self):
        for source in EXAMPLES.glob("*/*.c"):
            cc(sdk.CURRENT, source, "-fsyntax-only")

    def test_a_game_built_with_its_headers_runs(self):
        needed = subprocess.check_output(["readelf", "-d", BUILD / "lib/libwildkin.so"], text=True)
        if "san.so" in needed:
            self.skipTest("a plain program cannot link a sanitized library")
        game = self.scratch / "shepherd"
        cc(RELEASE / "include", EXAMPLES / "game/shepherd.c", f"-L{BUILD}/lib", "-lwildkin", "-lm",
           f"-Wl,-rpath,{BUILD}/lib", "-o", game)
        said = subprocess.check_output([game, RELEASE / "wilds.zip"], text=True)
        self.assertIn("Sheep", said)

    def test_every_name_of_its_interface_remains(self):
        promised = (RELEASE / "interface.txt").read_text().splitlines()
        self.assertEqual(set(promised) - set(program.interface(WILDKIN)), set())

    def test_its_save_loses_no_value(self):
        again = self.scratch / "again.db"
        program.batch(WILDKIN, f'{self.load}\nsave "{again}"', *self.options)
        now = save_file.components(again)
        for name, rows in save_file.components(RELEASE / "world.db").items():
            # A role that is built differently starts its actions afresh.
            if not name.startswith("role:"):
                self.assertEqual(within(rows, now[name]), rows, name)

    def test_its_save_means_the_same(self):
        loaded = program.facts(WILDKIN, self.load, self.options)
        self.assertEqual(within(self.facts, loaded), self.facts)
        look = program.batch(WILDKIN, f"{self.load}\nlook 3 60 3", *self.options)[-1]
        self.assertEqual(look["block"], "Stone")

    def test_its_save_lives_on(self):
        later = program.facts(WILDKIN, f"{self.load}\nstep 300", self.options)
        before = {each["id"]: each["position"] for each in self.facts}
        moved = [each for each in later if each["position"] != before.get(each["id"])]
        self.assertGreater(len(moved), len(before) / 2)

    def test_its_parcel_is_taken_in(self):
        parcel = (RELEASE / "flock.parcel").read_text()
        arrived = program.facts(WILDKIN, f"import {parcel}", self.options)
        flock = next(each for each in self.facts if each["role"] == "Sheep")["flock"]
        sent = [each for each in self.facts if (each["flock"] or {}).get("id") == flock["id"]]
        self.assertEqual([(each["position"], each["health"], each["state"]) for each in arrived],
                         [(each["position"], each["health"], each["state"]) for each in sent])
        self.assertEqual(arrived[0]["flock"]["size"], flock["size"])


unittest.main(argv=sys.argv[:1])
