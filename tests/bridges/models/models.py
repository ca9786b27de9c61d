"""Builds the models, then reads the files back and poses them as Luanti's engine would."""

import json
import re
import struct
import subprocess
import sys
import tempfile
import unittest
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
MODELS = ROOT / "bridges/luanti/models"
SHOWCASE = ROOT / "assets/wilds/Server"
SLUG = """appearance Slug
colour slime #80a040
bone body 0 0 0
box body slime -2..2 0..3 -6..6
animation idle 1
"""
LEGS = """bone thigh 2 9 0 on body mirror
bone shin 2 5 0 on thigh
bone foot 2 1 0 on shin
leg foot forward
"""


def build(folder, *descriptions):
    return subprocess.run([sys.executable, "-B", MODELS / "build_models.py", "--prefix", "mod", folder,
                           *descriptions], capture_output=True, text=True)


def chunks(data):
    while data:
        size, = struct.unpack_from("<i", data, 4)
        yield data[:4], data[8:8 + size]
        data = data[8 + size:]


def transform(key, point):
    """Irrlicht applies the transpose of a key's rotation matrix."""
    w, x, y, z = key[3:]
    rows = [(1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)),
            (2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)),
            (2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y))]
    return [shift + sum(a * b for a, b in zip(row, point)) for shift, row in zip(key, rows)]


class Mesh:
    def __init__(self, path):
        self.bones = {}
        (tag, content), = chunks(path.read_bytes())
        assert tag == b"BB3D"
        (_, node), = chunks(content[4:])
        self.read_node(node, None, (0, 0, 0))

    def read_node(self, node, parent, origin):
        name, rest = node.split(b"\0", 1)
        pivot = [a + b for a, b in zip(origin, struct.unpack_from("<3f", rest))]
        bone = self.bones[name.decode()] = {"parent": parent, "pivot": pivot, "vertices": [], "keys": {}}
        for tag, content in chunks(rest[40:]):
            if tag == b"MESH":
                self.vertices = list(struct.iter_unpack("<8f", dict(chunks(content[4:]))[b"VRTS"][12:]))
            elif tag == b"BONE":
                bone["vertices"] = [index for index, _ in struct.iter_unpack("<if", content)]
            elif tag == b"KEYS":
                bone["keys"] = {key[0] - 1: key[1:] for key in struct.iter_unpack("<i7f", content[4:])}
            elif tag == b"NODE":
                self.read_node(content, bone, pivot)

    def place(self, bone, frame, point=(0, 0, 0)):
        """In blocks, a point given from the bone's pivot."""
        while bone["keys"]:
            key = next(bone["keys"][at] for at in range(frame, -1, -1) if at in bone["keys"])
            point, bone = transform(key, point), bone["parent"]
        return [part / 10 for part in point]

    def heights(self, frame):
        return [self.place(bone, frame, [a - b for a, b in zip(self.vertices[index], bone["pivot"])])[1]
                for bone in self.bones.values() for index in bone["vertices"]]


def hitbox_height(appearance):
    model = json.loads((SHOWCASE / "Models" / f"{appearance}.json").read_text())
    return model["HitBox"]["Max"]["Y"] if "HitBox" in model else hitbox_height(model["Parent"])


class Showcase(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        result = build(cls.folder, *MODELS.glob("creatures/*.model"))
        assert result.returncode == 0, result.stderr
        lua = (cls.folder / "models.lua").read_text().split("return", 1)[1]
        lua = re.sub(r'skins = \{(.*)\}', r"skins = [\1]", lua)
        lua = re.sub(r'(?:\["(\w+)"\]|(\w+)) =', r'"\1\2":', lua)
        cls.models = json.loads(re.sub(r",(\s*\})", r"\1", lua))
        cls.creatures = {name: (model, Mesh(cls.folder / model["mesh"]))
                         for name, model in cls.models.items() if "die" in model["animations"]}

    def test_every_appearance_has_a_model_of_its_size(self):
        roles = "".join(path.read_text() for path in SHOWCASE.glob("NPC/Roles/*.json"))
        appearances = set(re.findall(r'"Appearance": (?:\{ "Value": )?"(\w+)"', roles))
        self.assertGreater(len(appearances), 10)
        for name in appearances:
            with self.subTest(name):
                model, mesh = self.creatures[name]
                self.assertEqual(model["height"], hitbox_height(name))
                self.assertAlmostEqual(max(mesh.heights(0)) / model["height"], 1, delta=0.17)
                self.assertLessEqual({"idle", "walk", "run", "attack", "hurt"}, set(model["animations"]))
        for name in "Unknown", "Unknown_Projectile", *(p.stem for p in SHOWCASE.glob("Projectile*/*")):
            self.assertIn(name, self.models)

    def test_the_living_stand_and_the_dead_lie_on_the_ground(self):
        for name, (model, mesh) in self.creatures.items():
            with self.subTest(name):
                standing = mesh.heights(model["animations"]["idle"]["frames"]["x"])
                dead = mesh.heights(model["animations"]["die"]["frames"]["y"])
                if name != "Trout":
                    self.assertAlmostEqual(min(standing), 0, delta=0.01)
                self.assertAlmostEqual(min(dead), 0, delta=0.001)
                self.assertLess(max(dead), 0.8 * max(standing))

    def test_planted_feet_do_not_slide(self):
        checked = 0
        for name, (model, mesh) in self.creatures.items():
            feet = [bone for key, bone in mesh.bones.items() if re.search("foot|paw|hoof", key)]
            for gait in model["animations"]["walk"], model["animations"]["run"]:
                frames = range(gait["frames"]["x"], gait["frames"]["y"] + 1)
                for foot in feet:
                    path = [mesh.place(foot, frame) for frame in frames]
                    ground = foot["pivot"][1] / 10
                    speeds = [(a[2] - b[2]) * gait["rate"] for a, b in zip(path, path[1:])
                              if max(a[1], b[1]) < ground + 1e-4]
                    with self.subTest(name, speed=gait["speed"]):
                        self.assertGreater(min(at[1] for at in path), ground - 0.002)
                        self.assertGreaterEqual(len(speeds), 2)
                        for speed in speeds:
                            self.assertAlmostEqual(speed / gait["speed"], 1, delta=0.05)
                    checked += 1
        self.assertGreater(checked, 50)

    def test_loops_end_as_they_begin(self):
        for name, (model, mesh) in self.creatures.items():
            for title, animation in model["animations"].items():
                for bone in mesh.bones.values() if animation["loop"] else ():
                    ends = [mesh.place(bone, frame, (1, 1, 1)) for frame in animation["frames"].values()]
                    for first, last in zip(*ends):
                        self.assertAlmostEqual(first, last, places=4, msg=f"{name} {title}")

    def test_skins_are_whole_and_differ(self):
        images = set()
        for skin in self.models["Wolf"]["skins"]:
            data = (self.folder / skin).read_bytes()
            width, height = struct.unpack_from(">II", data, 16)
            images.add(zlib.decompress(data[41:-16]))
            self.assertEqual({len(image) for image in images}, {height * (3 * width + 1)})
        self.assertEqual(len(images), 3)


class Descriptions(unittest.TestCase):
    def build(self, content):
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch, "slug.model")
            path.write_bytes(content)
            result = build(Path(scratch, "models"), path)
            files = {file.name: file.read_bytes() for file in Path(scratch).glob("models/*")}
            return result.returncode, result.stderr.replace(f"{scratch}/", ""), files

    def test_files_as_editors_save_them(self):
        clean = self.build(SLUG.encode())
        self.assertEqual(set(clean[2]), {"models.lua", "mod_slug.b3d", "mod_slug.png"})
        messy = "# A slug\n\n" + SLUG.replace(" ", "\t ").replace("\n", " # why\r\n")
        self.assertEqual(self.build(messy.encode("utf-8-sig")), clean)
        self.assertIn("slug.model:1: this is not UTF-8", self.build(SLUG.encode("utf-16"))[1])

    def test_mistakes_have_a_line_and_write_nothing(self):
        for lines, message in [
            ("boxx body", "6: expected a statement, found 'boxx'; did you mean box?"),
            ("box head slime 0..1 0..1 0..1", "6: expected a bone, found 'head'; there are: body"),
            ("box body slime 0..1 0..1", "6: expected a range of z"),
            ("box body slime 0..1 3..1 0..1", "6: the range 3..1 of y must begin with its lower end"),
            ("box body slime 0..1 * 0..1", "6: a box needs two different ends"),
            ("box body slime 0..1,5 0..1 0..1", "6: expected x from -512 to 512, found '1,5'"),
            ("box body slime 0..500 0..500 0..9", " the boxes do not fit a texture"),
            ("height nan", "6: expected a height in blocks from 0.01 to 64"),
            ("height 1 2", "6: expected the end of the line"),
            ("colour red #f00", "6: expected a colour such as"),
            ('appearance a"b', "6: expected an Appearance in letters"),
            ("bone tail 0 0 0", "6: only the first bone has no parent"),
            ("leg body back", "6: body must be on a shin"),
            ("key body y 0.5:1 0.2:0", "6: times must rise"),
            ("include slug.model", "6: 'slug.model' includes itself"),
            ("include snail.part", "6: 'snail.part' is neither beside this file"),
            ("box body slime 0..1 0..1 0..1\n" * 300, "261: a model has at most 256 boxes"),
            (LEGS + "step foot 0 0.5", "10: a step belongs to an animation with a speed"),
            (LEGS + "animation run 1 speed 9\nstep foot 0 0.5", "10: foot.r cannot reach"),
        ]:
            with self.subTest(message):
                status, errors, files = self.build((SLUG + lines).encode())
                self.assertEqual((status, files), (1, {}))
                self.assertTrue(errors.startswith(f"slug.model:{message}"), errors)


if __name__ == "__main__":
    unittest.main()
