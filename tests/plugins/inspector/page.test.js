/** Watching and playing, in headless Chromium. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  ALERT,
  NOSE,
  OPENING,
  assertPasses,
  button,
  inspect,
  pick,
  saveScenario,
  see,
  stateOf,
  unfold,
} from "./browser.js";
import { BUILD, PROGRAM, until } from "./support.js";

const HERD = "spawn Sheep 18 0 2 as Clover flock 5";

inspect(
  "a wolf's tree changes as a player nears, and the timeline goes back",
  async (page, server) => {
    await see(page, "#legend", "Wolf");
    await page.locator("#map").click();
    await see(page, "#who", "Ash");
    await page.locator(`${NOSE}[data-status=failed]`).waitFor();
    await see(page, NOSE, /wanted: .*6/);
    await see(page, NOSE, "Wolf.json:14");
    await server.ask("player Ann 4 0 0");
    await page.locator(`${ALERT}[data-status=matched]`).waitFor();
    await page.locator(`${NOSE}[data-status=skipped]`).waitFor();
    await page.locator("#scrub").press("Home");
    await see(page, "#summary", "Doze.Default");
    await page.locator("#live").click();
    await see(page, "#summary", "Alert.Default");
  },
);

inspect("a breakpoint pauses in the very tick", async (page, server) => {
  await pick(page, "Ash");
  await page.locator(`${NOSE} .stop`).click();
  await page.locator(`${NOSE} [aria-pressed=true]`).waitFor();
  await server.ask("player Ann 4 0 0");
  await page.locator(`${NOSE}[data-hit=true][data-status=matched]`).waitFor();
  const { tick, paused } = await server.ask("stats");
  assert.ok(paused);
  await button(page, "Step").click();
  await page.locator(`${ALERT}[data-status=matched]`).waitFor();
  assert.equal((await server.ask("stats")).tick, tick + 1);

  await page.getByLabel("Pause on a change of state").check();
  await until(
    "it is set",
    async () => (await server.ask("breakpoint list")).breakpoints.length === 2,
  );
  await button(page, "Resume").click();
  await button(page, "Pause").waitFor();
  await server.ask("player Ann 20 0 0", "state Ash Doze");
  await see(page, "#halt", "Ash changed state");
});

inspect(
  "a mod reloads, says why it cannot, and has its types in the editor",
  async (page, server) => {
    const mod = join(server.modsFolder, "orbit.so");
    copyFileSync(join(BUILD, "examples/orbit.so"), mod);
    await server.ask(`plugin load ${mod}`);
    await page.getByRole("tab", { name: "Plugins" }).click();
    await button(page, "Reload orbit").click();
    await see(page, "#toast", "Reloaded orbit.");

    await page.getByRole("tab", { name: "Editor" }).click();
    await page.getByLabel("Role file").fill("Wolf");
    await page.keyboard.press("Enter");
    const actions = await unfold(
      page,
      "Instructions",
      "Instruction 1",
      "Instructions",
      "Instruction 1",
      "Actions",
    );
    await actions.getByLabel("Add Action").selectOption("Mend");
    await button(page, "Save").click();
    await see(page, "#editor-status", "Saved and reloaded.");
    assert.match(readFileSync(server.rolePath("Wolf"), "utf8"), /"Alert" }, { "Type": "Mend"/);

    writeFileSync(mod, "not a library");
    await page.getByRole("tab", { name: "Plugins" }).click();
    await button(page, "Reload orbit").click();
    await page.locator("#plugins p.warning").waitFor();
  },
);

inspect("the live wolf follows a range that is changed in the editor", async (page, server) => {
  const before = readFileSync(server.rolePath("Wolf"), "utf8");
  await pick(page, "Ash");
  await button(page, "Edit role").click();
  const sensor = await unfold(
    page,
    "Instructions",
    "Instruction 1",
    "Instructions",
    "Instruction 1",
    "Sensor",
  );
  await sensor.getByLabel("Range", { exact: true }).fill("-1");
  await button(page, "Save").click();
  await see(page, "#editor-status", /Not saved: .*Wolf.json:15.*Range/);
  assert.equal(readFileSync(server.rolePath("Wolf"), "utf8"), before);
  assert.equal(await stateOf(server, "Ash"), "Doze.Default");

  await sensor.getByLabel("Range", { exact: true }).fill("25");
  await button(page, "Save").click();
  await see(page, "#editor-status", "Saved and reloaded.");
  assert.equal(
    readFileSync(server.rolePath("Wolf"), "utf8"),
    before.replace('"Range": 6', '"Range": 25'),
  );
  await page.getByRole("tab", { name: "Creature" }).click();
  await see(page, NOSE, "Range 25");
  await see(page, "#summary", "Alert.Default");
});

inspect(
  "instructions are added, moved and removed, and a variant offers its parameters",
  async (page, server) => {
    const read = (id) => JSON.parse(readFileSync(server.rolePath(id), "utf8"));
    await page.getByRole("tab", { name: "Editor" }).click();
    await page.getByLabel("Role file").fill("Sheep");
    await page.keyboard.press("Enter");
    const list = await unfold(page, "Instructions");
    await list.getByLabel("Add Instruction").selectOption("Instruction");
    await list.getByLabel("Add attribute").selectOption("BodyMotion");
    await list.getByLabel("Type", { exact: true }).nth(1).selectOption("Nothing");
    await button(page, "Move Instruction 3 up").click();
    await button(page, "Remove Instruction 1").click();
    await button(page, "Save").click();
    await see(page, "#editor-status", "Saved and reloaded.");
    assert.deepEqual(
      read("Sheep").Instructions.map((each) => each.BodyMotion.Type),
      ["Nothing", "Wander"],
    );

    await page.getByLabel("Role file").fill("Lamb");
    await page.keyboard.press("Enter");
    await (await unfold(page, "Modify")).getByLabel("Wariness", { exact: true }).focus();
    await see(page, "#editor-help", "How near a player may come.");
  },
);

inspect("a broken role file shows as a problem until it is mended", async (page, server) => {
  const sound = readFileSync(server.rolePath("Wolf"), "utf8");
  await page.getByRole("tab", { name: "Problems" }).click();
  await see(page, "#problems", "have none");
  writeFileSync(server.rolePath("Wolf"), sound.replace('"Player"', '"Playr"'));
  await see(page, "#problems", 'did you mean "Player"?');
  await see(page, "#problems", "Wolf.json:15:");
  assert.equal(await stateOf(server, "Ash"), "Doze.Default");
  writeFileSync(server.rolePath("Wolf"), sound);
  await see(page, "#problems", "have none");
});

inspect("names made of HTML show as text", async (page, server) => {
  const role = "<img src=x>";
  const name = "<marquee>Big</marquee>";
  const sheep = JSON.parse(readFileSync(server.rolePath("Sheep"), "utf8"));
  writeFileSync(
    server.rolePath(role),
    JSON.stringify({ ...sheep, DisplayNames: [name], [name]: 1 }),
  );
  await server.ask("pack reload", `spawn "${role}" 5 0 5`);
  await see(page, "#legend", role);
  await pick(page, role);
  await see(page, "#who", name);
  await see(page, "#tree", `${role}.json`);
  await button(page, "Edit role").click();
  await see(page, "#form", name);
  await page.getByRole("tab", { name: "Problems" }).click();
  await see(page, "#problems", name);
  assert.equal(await page.locator("main img, marquee").count(), 0);
});

inspect("play by mouse and keyboard becomes a scenario that passes", async (page, server) => {
  const clickMap = async (tool, x, y) => {
    await page.locator("#tool").selectOption(tool);
    await page.locator("#map").click({ position: { x, y } });
  };
  const count = async (role) => (await server.ask(`list ${role}`)).entities.length;
  await pick(page, "Ash");
  await page.locator("#tool").selectOption("spawn");
  await page.getByLabel("Role", { exact: true }).fill("Sheep");
  await page.getByLabel("Flock or size").fill("3");
  await clickMap("spawn", 100, 150);
  await until("a flock is there", async () => (await count("Sheep")) === 3);
  await clickMap("place", 100, 400);
  await until(
    "a block is placed",
    async () => (await server.ask("stats")).world.edited_chunks === 1,
  );
  await button(page, "Hit").click();
  await see(page, "#summary", "35 / 40");
  await see(page, "#summary", "Alert.Default");
  await page.locator("#map").focus();
  await page.keyboard.down("s");
  await until("the player walks", async () => (await server.ask("get you")).entity.position[2] > 1);
  await page.keyboard.up("s");
  await page.getByLabel("Command").fill("damage 1 2");
  await page.keyboard.press("Enter");
  await see(page, "#summary", "33 / 40");

  const scenario = await saveScenario(page, server);
  assert.match(scenario.text, /hit you 1 5\n[^]*damage 1 2\n[^]*state\(Ash\) == "Alert"/);
  assertPasses(scenario);
});

inspect("Talk and Feed reach the selected creature", async (page, server) => {
  await server.ask("spawn Pony 3 0 3 as Dot");
  await pick(page, "Dot");
  await see(page, "#summary", "Shy.Default");
  await button(page, "Talk").click();
  await see(page, "#summary", "Greeted.Default");

  await button(page, "Feed").click();
  await see(page, "#toast", "Name an item");
  await page.getByLabel("Item to feed").fill("Apple");
  await server.ask("player you 40 0 40");
  await button(page, "Feed").click();
  await see(page, "#toast", "blocks away");
  await server.ask("player you 4 0 3");
  await button(page, "Feed").click();
  await see(page, "#summary", "Fed.Default");
});

inspect("the player fights when told to, and the box follows the server", async (page, server) => {
  const box = page.getByLabel("Fight back");
  const fights = async () => "fighter" in (await server.ask("get you")).entity.components;
  await pick(page, "Ash");
  await button(page, "Fight").click();
  await until("it is hurt", async () => (await server.ask("get Ash")).entity.health < 40);
  await until("the box is ticked", () => box.isChecked());
  await box.uncheck();
  await until("they stop", async () => !(await fights()));
  await box.check();
  await until("they are ready again", fights);
  await server.ask("fight you off");
  await until("the box is clear", async () => !(await box.isChecked()));
  assertPasses(await saveScenario(page, server));
});

inspect("the speed menu sets the clock, and follows it", async (page, server) => {
  const menu = page.getByLabel("Speed", { exact: true });
  await menu.selectOption("0.25");
  await until("it is slow", async () => (await server.ask("stats")).speed === 0.25);
  await server.ask("speed 3");
  await until("the menu shows it", async () => (await menu.inputValue()) === "3");
});

inspect("an open page leaves the hash alone", async (page, server) => {
  const { tick: start } = await server.ask("pause");
  await server.ask(HERD);
  await pick(page, "Clover");
  await page.locator("#tree .stop").first().click();
  for (let tick = 0; tick < 90; tick += 10) {
    const now = (await server.ask("step 10")).tick;
    await until(
      "it is recorded",
      async () => (await server.ask(`recording Clover since ${now}`)).frames.length,
    );
  }
  const input = [...OPENING, `step ${start}`, HERD, "step 90", "hash"].join("\n");
  const unwatched = execFileSync(PROGRAM, ["batch", "--pack", join(server.folder, "pack")], {
    input,
  });
  assert.ok(unwatched.includes((await server.ask("hash")).hash));
});

inspect("of 10,000 NPCs only a sample of those in view is sent", async (page, server) => {
  await server.ask("pause");
  for (let flock = 0; flock < 100; flock++) {
    await server.ask(
      `spawn Sheep ${40 + (flock % 10) * 6} 0 ${Math.floor(flock / 10) * 6 - 30} flock 100`,
    );
  }
  await see(page, "#vitals", "10,001 NPCs");
  assert.doesNotMatch(await page.locator("#legend").textContent(), /Sheep/);
  for (let press = 0; press < 5; press++) {
    await button(page, "Zoom out").click();
  }
  await see(page, "#legend", /1,\d{3} of 10,002 shown/);
  await pick(page, "Ash");
});

inspect(
  "it says when the server goes away, and reconnects",
  async (page, server) => {
    await see(page, "#roster", "Ash");
    await server.stop();
    await see(page, "#notice", "gone away");
    await server.start([HERD]);
    await see(page, "#roster", "Clover");
    await page.locator("#notice").waitFor({ state: "hidden" });
  },
  { expectedError: /net::ERR_|status of 503/ },
);
