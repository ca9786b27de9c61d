/** The editor loses no work, and writes no file but the one that it shows. */
import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import { parse, plain } from "../../../plugins/inspector/page/editor/source.js";
import { button, edit, inspect, save, see, seeded, stateOf, tab, unfold } from "./browser.js";
import { until } from "./support.js";

const at = (page, trail) => page.locator(`#form div[data-trail="${trail}"]`);
const box = (page, trail) => at(page, trail).locator("input, select").first();
const choose = (page, trail, label, option) =>
  at(page, trail).getByLabel(label, { exact: true }).last().selectOption(option);
const textOf = (page, id) =>
  page.evaluate(async (key) => (await import("./editor/files.js")).documents.get(key).text, id);

/** The mouse stays where it was put, whatever the page does between the press and the release. */
async function pressWithMouse(page, target, clicks = 1) {
  const { x, y, width, height } = await target.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  for (let clickCount = 1; clickCount <= clicks; clickCount++) {
    await page.mouse.down({ clickCount });
    await page.evaluate(() => new Promise(requestAnimationFrame));
    await page.mouse.up({ clickCount });
  }
}

async function begin(page, name, kind, origin) {
  await button(page, "New…").click();
  await page.locator("#new-name").fill(name);
  await page.locator("#new-kind").selectOption(kind);
  if (origin) {
    await page.locator("#new-origin").fill(origin);
  }
  await button(page, "Create").click();
  await see(page, "#editor-file", `${name}.json (not on disk)`);
}

inspect("another name in the box never overwrites the open file", async (page, server) => {
  const wolf = server.read("Wolf");
  const ways = [
    () => page.keyboard.press("Control+s"),
    () => pressWithMouse(page, button(page, "Save")),
  ];
  for (const trySaving of ways) {
    await edit(page, "Wolf");
    await box(page, "/MaxHealth").fill("90");
    await page.getByLabel("Role file").fill("Wolf_Big");
    await trySaving();
    await see(page, "#new-file", "A new file");
  }
  await button(page, "Create").click();
  await save(page);
  assert.equal(server.read("Wolf"), wolf);
  assert.equal(server.read("Wolf_Big"), wolf.replace("40", "90"));
  await button(page, "Wolf is unsaved").click();
  await button(page, "Revert").click();
  assert.equal(await box(page, "/MaxHealth").inputValue(), "40");
});

inspect(
  "an empty number box is not saved, and a number in quotes can be mended",
  async (page, server) => {
    const before = server.read("Cub");
    await edit(page, "Cub");
    await button(page, "Write SpawnLockTime as 30").click();
    await box(page, "/MaxHealth").press("End");
    await page.keyboard.press("Backspace");
    await page.keyboard.press("Backspace");
    await see(page, "#editor-help", "Needs a number.");
    await button(page, "Save").click();
    await see(page, "#editor-status", "Not saved: a number box is empty.");
    assert.equal(server.read("Cub"), before);
    await page.keyboard.type("7");
    await save(page);
    assert.equal(server.read("Cub"), before.replace("50", "7").replace('"30"', "30"));
  },
  {
    prepare: (server) =>
      server.write(
        "Cub",
        `{\n"Type": "Generic", "Appearance": "Default", "NameTranslationKey": "Cub",
        "MotionControllerList": [{ "Type": "Walk" }], "MaxHealth": 50, "SpawnLockTime": "30"\n}`,
      ),
  },
);

inspect("a change on disk is merged, and only a collision is a question", async (page, server) => {
  const wolf = server.read("Wolf");
  await edit(page, "Wolf");
  await box(page, "/MaxHealth").fill("41");
  server.write("Wolf", wolf.replace('"Range": 6', '"Range": 7'));
  await save(page);
  const merged = wolf.replace('"Range": 6', '"Range": 7').replace("40", "41");
  assert.equal(server.read("Wolf"), merged);

  await box(page, "/MaxHealth").fill("42");
  await box(page, "/SpawnLockTime").fill("2");
  server.write("Wolf", merged.replace("41", "43").replace("minds", "heeds"));
  await see(page, "#conflict", "MaxHealth");
  await button(page, "Save").click();
  await see(page, "#editor-status", "Not saved: it has changed on disk.");
  await button(page, "Take the disk's").click();
  await save(page);
  assert.equal(
    server.read("Wolf"),
    merged.replace("41", "43").replace("minds", "heeds").replace('Time": 0', 'Time": 2'),
  );
});

inspect("what is typed during a slow save is not called saved", async (page, server) => {
  let release;
  await page.route("**/api/command", async (route) => {
    if (!release && route.request().postData().startsWith("pack write")) {
      await new Promise((resolve) => (release = resolve));
    }
    await route.continue();
  });
  await edit(page, "Wolf");
  await box(page, "/MaxHealth").fill("41");
  await button(page, "Save").click();
  await until("the save is on its way", () => release);
  await box(page, "/MaxHealth").fill("42");
  release();
  await see(page, "#editor-status", "Not saved yet");
  assert.match(server.read("Wolf"), /"MaxHealth": 41/);
  await save(page);
  assert.match(server.read("Wolf"), /"MaxHealth": 42/);
});

inspect("a new file is not taken for deleted before its reload", async (page, server) => {
  await tab(page, "Editor");
  await begin(page, "Hare", "role");
  await page.route("**/api/command", async (route) => {
    const line = route.request().postData();
    if (line.startsWith("pack create")) {
      const followed = page.waitForResponse((reply) => reply.request().postData() === "pack ids");
      await server.ask("pack reload");
      await followed;
    }
    /* Time for the page to ask for the file, if it will. */
    await page.waitForTimeout(/^pack (create|reload)/.test(line) ? 500 : 0);
    await route.continue();
  });
  await save(page);
  await page.unrouteAll({ behavior: "wait" });
});

inspect(
  "two edits far apart in a large file are one save",
  async (page, server) => {
    const before = server.read("Large");
    await edit(page, "Large");
    await box(page, "/MaxHealth").fill("41");
    await box(page, "/Inertia").fill("3");
    await save(page);
    assert.equal(server.read("Large"), before.replace("40", "41").replace(/2\n}/, "3\n}"));
  },
  {
    prepare(server) {
      const notes = Array.from({ length: 4000 }, (_, at) => `  // Note ${at}, é, on its ways.\n`);
      const ending = `],\n${notes.join("")}  "Inertia": 2\n}`;
      server.write("Large", server.read("Wolf").replace(/]\n}/, ending));
    },
  },
);

inspect("no slip of key or mouse takes more than was meant", async (page, server) => {
  const sheep = server.read("Sheep");
  await edit(page, "Sheep");
  await unfold(page, "Instructions", "Instruction 1", "Sensor");
  const type = box(page, "/Instructions/0/Sensor/Type");
  await type.press("ArrowDown");
  await page.keyboard.press("Escape");
  assert.equal(await textOf(page, "sheep"), sheep);
  await type.selectOption("Any");
  assert.equal(await textOf(page, "sheep"), sheep.replace('"Player"', '"Any"'));
  await page.keyboard.press("Control+z");
  assert.equal(await textOf(page, "sheep"), sheep);

  await pressWithMouse(page, button(page, "Remove Appearance"), 2);
  assert.equal(await textOf(page, "sheep"), sheep.replace(/.*Appearance.*\n/, ""));
  await button(page, "Undo").click();

  await box(page, "/MaxHealth").click();
  await page.keyboard.type("5");
  await pressWithMouse(page, box(page, "/FlockCanLead"));
  assert.equal(await box(page, "/FlockCanLead").isChecked(), false);
  await box(page, "/MaxHealth").fill("");
  await pressWithMouse(page, button(page, "Remove FlockCanLead"));
  assert.doesNotMatch(await textOf(page, "sheep"), /FlockCanLead/);
});

inspect("a moved instruction takes its comment along", async (page, server) => {
  await edit(page, "Wolf");
  await unfold(page, "Instructions");
  await button(page, "Move Instruction 2 up").click();
  await save(page);
  assert.match(server.read("Wolf"), /\[\n +\/\/ It stays alert from then on.\n +{ "Sensor".*Alert/);
});

inspect("a creature is built from nothing", async (page, server) => {
  await tab(page, "Editor");
  await begin(page, "Shy_Away", "component");
  await page.locator("#form > .adder").selectOption("Parameters");
  await page.getByLabel("New parameter").fill("Reach");
  await page.keyboard.press("Enter");
  await box(page, "/Parameters/Reach/Value").fill("2");
  await unfold(page, "Content");
  await choose(page, "/Content", "Add attribute", "Sensor");
  await choose(page, "/Content/Sensor", "Type", "Player");
  await choose(page, "/Content/Sensor/Range", "More for Range", "Compute it");
  await box(page, "/Content/Sensor/Range").fill("Reach");
  await choose(page, "/Content", "Add attribute", "BodyMotion");
  await choose(page, "/Content/BodyMotion", "Type", "Flee");
  await save(page);

  await begin(page, "Hare", "role");
  await page.locator("#form > .adder").selectOption("Parameters");
  await page.getByLabel("New parameter").fill("Nerves");
  await page.keyboard.press("Enter");
  await box(page, "/Parameters/Nerves/Value").fill("3");
  await unfold(page, "Instructions");
  await choose(page, "/Instructions", "Add Instruction", "A component…");
  await box(page, "/Instructions/0/Reference").fill("Shy_Away");
  await choose(page, "/Instructions/0", "Add attribute", "Modify");
  await choose(page, "/Instructions/0/Modify", "Modify parameter", "Reach");
  await choose(page, "/Instructions/0/Modify/Reach", "More for Reach", "Compute it");
  await box(page, "/Instructions/0/Modify/Reach").fill("Nerves * 2");
  await save(page);

  await begin(page, "Leveret", "variant", "Hare");
  await unfold(page, "Modify");
  await choose(page, "/Modify", "Modify parameter", "Nerves");
  await box(page, "/Modify/Nerves").fill("6");
  await page.getByLabel("New key").fill("Bulk");
  await page.keyboard.press("Enter");
  await page.locator('[data-stray="Hare has no such parameter."]').waitFor();
  await page.keyboard.type("2");
  await save(page);
  assert.deepEqual(plain(parse(server.read("Leveret"))).Modify, { Nerves: 6, Bulk: 2 });

  await server.ask(
    "pause",
    "spawn Hare 20 0 9 as hare",
    "spawn Leveret 20 0 -9 as young",
    "step 90",
  );
  const away = async (who) => Math.abs((await server.ask(`get ${who}`)).entity.position[2]);
  assert.equal(await away("hare"), 9);
  assert.ok((await away("young")) > 10);

  await page.getByRole("link", { name: "Open" }).click();
  await see(page, "#editor-file", "Hare.json");
  await button(page, "Spawn").click();
  await tab(page, "Creature");
  await see(page, "#tree", "Range 6");
});

inspect(
  "a role that was deleted while in use shows as a problem, and can be put back",
  async (page, server) => {
    const wolf = server.read("Wolf");
    await tab(page, "Problems");
    await see(page, "#problems", "have none");
    rmSync(server.rolePath("Wolf"));
    await see(page, "#problems", /reload was refused.*Wolf/);
    assert.equal(await page.locator("#problems").getByText("have none").count(), 0);
    await edit(page, "Wolf");
    await save(page);
    assert.equal(server.read("Wolf"), wolf);
    await tab(page, "Problems");
    await see(page, "#problems", "have none");
    assert.equal(await stateOf(server, "Ash"), "Doze.Default");
  },
);

inspect(
  "a syntax error is mended as text, and a refused new file leaves nothing",
  async (page, server) => {
    const wolf = server.read("Wolf").replaceAll("\n", "\r\n");
    server.write("Wolf", wolf.replace("40,", "40"));
    await tab(page, "Problems");
    await page.locator("#problem-list button", { hasText: "Wolf.json" }).first().click();
    await see(page, "#editor-status", "No form can be shown");
    await page.locator("#text").evaluate((area) => {
      const end = area.value.indexOf("40") + 2;
      area.setSelectionRange(end, end);
    });
    await page.keyboard.type(",");
    await save(page);
    assert.equal(server.read("Wolf"), wolf);

    await page.locator("#as-text").uncheck();
    await begin(page, "Ghost", "role");
    await box(page, "/MaxHealth").fill("-1");
    await button(page, "Save").click();
    await see(page, "#editor-status", /Not saved: .*MaxHealth/);
    assert.ok(!existsSync(server.rolePath("Ghost")));
  },
);

/** In the page: works the form's controls as `draws` say, then undoes all and redoes some. Gives the text
 * after each step. */
async function editAtRandom([key, draws]) {
  const role = (await import("./editor/files.js")).documents.get(key);
  const folded = () => document.querySelectorAll("#form details:not([open]) > summary");
  const edited = [role.text];
  for (const [first, second] of draws) {
    folded()[second % folded().length]?.click();
    const controls = document.querySelectorAll("#form :is(.value > input, select, .quiet:enabled)");
    const control = controls[first % controls.length];
    control.focus();
    if (control.matches("button, [type=checkbox]")) {
      control.click();
    } else if (control.matches("select")) {
      const options = [...control.options].filter(({ value }) => value && value !== "Rename");
      control.value = options[second % options.length].value;
      control.dispatchEvent(new Event("change", { bubbles: true }));
    } else {
      control.value = ["", "7", "-0.5", 'é"\\ // 🐺'][second % 4];
      control.dispatchEvent(new Event("input", { bubbles: true }));
    }
    document.activeElement.blur();
    edited.push(...(role.text === edited.at(-1) ? [] : [role.text]));
  }
  const travel = (id, length) =>
    Array.from({ length }, () => (document.getElementById(id).click(), role.text));
  return {
    edited,
    undone: travel("undo", edited.length - 1),
    redone: travel("redo", 3),
    undoneAgain: travel("undo", 3),
  };
}

inspect(
  "random edits followed by as many undos give the same bytes",
  async (page, server) => {
    const random = seeded(22);
    for (const role of ["Wolf", "Pony", "Sheep"]) {
      await edit(page, role);
      const draws = Array.from({ length: 30 }, () => [random(1e6), random(1e6)]);
      const { edited, undone, redone, undoneAgain } = await page.evaluate(editAtRandom, [
        role.toLowerCase(),
        draws,
      ]);
      assert.ok(edited.length > 20);
      edited.forEach(parse);
      assert.deepEqual(undone, edited.toReversed().slice(1));
      assert.deepEqual(redone, edited.slice(1, 4));
      assert.equal(undoneAgain.at(-1), server.read(role));
      assert.ok(await button(page, "Save").isDisabled());
    }
    await edit(page, "Wolf");
    const before = server.read("Wolf");
    await box(page, "/MaxHealth").fill("41");
    await save(page);
    await button(page, "Undo").click();
    await save(page);
    assert.equal(server.read("Wolf"), before);
  },
  {
    prepare: (server) =>
      server.write("Wolf", `\uFEFF${server.read("Wolf").replaceAll("\n", "\r\n")}`),
  },
);
