/** What the page shows and saves is the server's state, not the page's memory of it. */
import assert from "node:assert/strict";
import { copyFileSync, cpSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import {
  ALERT,
  NOSE,
  OPENING,
  assertPasses,
  button,
  inspect,
  pick,
  runScenario,
  saveScenario,
  see,
  seeded,
  tab,
} from "./browser.js";
import { BUILD, until } from "./support.js";

const breakpoints = async (server) => (await server.ask("breakpoint list")).breakpoints;
const recordedTicks = (page) =>
  page.evaluate(async () => (await import("./session.js")).session.frames.map(({ tick }) => tick));

async function stepInView(page, server, ticks) {
  const { tick } = await server.ask(`step ${ticks}`);
  await until("the page has that tick", async () => (await recordedTicks(page)).at(-1) === tick);
  return tick;
}

async function assertInSight(page, selector) {
  await until(`${selector} is in sight`, () =>
    page.locator(selector).evaluate((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }),
  );
}

/** The way that the drop in the middle of the map points, as [x, z]: where its colour is centred. */
function drawnFacing() {
  const map = document.getElementById("map");
  const [left, top] = [map.width, map.height].map((size) => Math.round(size / 2) - 40);
  const { data } = map.getContext("2d").getImageData(left, top, 80, 80);
  const sum = [0, 0];
  for (let at = 0; at < 80 * 80; at++) {
    if (data[4 * at] === 0xe6 && data[4 * at + 1] === 0x9f) {
      sum[0] += left + (at % 80) + 0.5 - map.width / 2;
      sum[1] += top + Math.floor(at / 80) + 0.5 - map.height / 2;
    }
  }
  return sum.map((part) => part / Math.hypot(...sum));
}

inspect(
  "drawn and saved facing agree with get",
  async (page, server) => {
    for (let press = 0; press < 4; press++) {
      await button(page, "Zoom in").click();
    }
    for (const [yaw, x, z] of [
      [0, 0, -1],
      [90, -1, 0],
      [-135, Math.SQRT1_2, Math.SQRT1_2],
    ]) {
      const { ids } = await server.ask(`spawn Wolf 0 0 0 yaw ${yaw} as Ash`);
      assert.equal(Math.round((await server.ask("get Ash")).entity.yaw), yaw);
      await until(`it is drawn with yaw ${yaw}`, async () => {
        const drawn = await page.evaluate(drawnFacing);
        return drawn[0] * x + drawn[1] * z > 0.98;
      });
      const scenario = await saveScenario(page, server);
      assert.ok(scenario.text.includes(`near(yaw(Ash), ${yaw.toFixed(2)})`), scenario.text);
      assertPasses(scenario);
      await server.ask(`remove ${ids[0]}`);
    }
    await button(page, "Save as scenario").click();
    await see(page, "#toast", "No scenario: the world has no creature");
  },
  { opening: ["pause"] },
);

inspect(
  "scenarios saved at random moments pass, and fail when the role is changed",
  async (page, server) => {
    const random = seeded(7);
    const place = () => `${random(24) - 12} 0 ${random(24) - 12}`;
    const deeds = [
      () => `spawn Sheep ${place()} flock 3`,
      () => `spawn Skeleton ${place()}`,
      () => `walk Ann ${place()}`,
      () => "damage Ash 1",
      () => `fill ${random(9)} 0 14 9 1 14 Stone`,
      () => `spawn Crow ${300 + random(9)} 0 300`,
    ];
    await pick(page, "Ash");
    const saved = [];
    for (let moment = 0; moment < 8; moment++) {
      await server.ask(moment === 4 ? "pack reload" : "stats");
      let now;
      for (let deed = 0; deed < 2; deed++) {
        await server.ask(deeds[random(deeds.length)]());
        now = await stepInView(page, server, 10 + random(30));
      }
      const back = moment % 2 ? 1 + random(19) : 0;
      await page.locator("#scrub").fill(String(-back));
      saved.push(await saveScenario(page, server));
      assert.match(saved.at(-1).text, new RegExp(`expect tick\\(\\) == ${now - back}\n`));
      await page.locator("#scrub").fill("0");
    }
    assert.match(saved.at(-1).text, /\nsnapshot /);
    saved.forEach(assertPasses);
    server.write("Wolf", server.read("Wolf").replace(/("MaxWalkSpeed": )[\d.]+/, "$11.1"));
    saved.forEach((scenario) => assert.equal(runScenario(scenario).status, 1, scenario.text));
  },
  {
    opening: [
      "pause",
      "spawn Wolf 0 0 0 as Ash flock 2",
      "spawn Sheep 3 0 -7 flock 4",
      "player Ann 30 0 0",
      "step 120",
    ],
    prepare: (server) =>
      cpSync(
        fileURLToPath(new URL("../../../assets/wilds", import.meta.url)),
        join(server.folder, "pack"),
        { recursive: true },
      ),
  },
);

inspect(
  "a double click sets one breakpoint, and a restart leaves none that only looks armed",
  async (page, server) => {
    await pick(page, "Ash");
    await page.locator(`${NOSE} .stop`).dblclick();
    await page.locator(`${NOSE} [aria-pressed=true]`).waitFor();
    assert.equal((await breakpoints(server)).length, 1);
    await server.stop();
    await server.start(OPENING);
    await page.locator(`${NOSE} [aria-pressed=false]`).waitFor();
    await page.locator(`${NOSE} .stop`).click();
    await until("it is set anew", async () => (await breakpoints(server)).length === 1);
    await server.ask("player Ann 4 0 0");
    await see(page, "#halt", "Ash matched Wolf.json:14");
    assertPasses(await saveScenario(page, server));
    await page.locator(`${NOSE} .stop`).click();
    await until("it is cleared", async () => (await breakpoints(server)).length === 0);
  },
  { expectedError: /net::ERR_|status of 503/ },
);

inspect(
  "while rewound no tick is lost, a hole is shown, and a breakpoint brings back the present",
  async (page, server) => {
    await pick(page, "Ash");
    await stepInView(page, server, 30);
    await page.locator("#scrub").press("Home");
    await stepInView(page, server, 150);
    await see(page, "#live", "−6.00 s");
    assert.equal((await recordedTicks(page)).length, 181);
    await page.locator("#live").click();
    /* As when the tab is out of sight, the page asks for nothing meanwhile. */
    const hide = (value) =>
      page.evaluate(
        (hidden) =>
          Object.defineProperty(document, "hidden", { value: hidden, configurable: true }),
        value,
      );
    await hide(true);
    await server.ask("step 600");
    await hide(false);
    await page.waitForFunction(() => window.drawnWords.has("not recorded"));

    await page.locator(`${NOSE} .stop`).click();
    await page.locator(`${NOSE} [aria-pressed=true]`).waitFor();
    await page.locator("#scrub").press("Home");
    await server.ask("player Ann 4 0 0", "resume");
    await page.locator(`${NOSE}[data-hit=true][data-status=matched]`).waitFor();
    assert.equal(await page.locator("#live").textContent(), "Live");
  },
  {
    opening: ["pause", ...OPENING],
    prepare: (server, page) =>
      page.addInitScript(() => {
        const { fillText } = CanvasRenderingContext2D.prototype;
        window.drawnWords = new Set();
        CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
          window.drawnWords.add(text);
          fillText.call(this, text, ...place);
        };
      }),
  },
);

inspect(
  "on a narrow screen a far breakpoint is named, stays, and shows its row",
  async (page, server) => {
    await page.setViewportSize({ width: 420, height: 700 });
    await server.ask("spawn Wolf 300 0 0", "breakpoint add 3 Instructions[41]", "state 3 Alert");
    await see(page, "#halt", "Wolf #3 matched Wolf.json:61 (State · Nothing)");
    for (const selector of [ALERT.replace("[1]", "[41]"), "#halt", "#pause"]) {
      await assertInSight(page, selector);
    }
    await button(page, "Resume").click();
    await page.locator("#halt").waitFor({ state: "hidden" });
    await see(page, ALERT, /wanted: not Player \(Range is 500/);

    await server.ask("player you 151 0 0");
    await button(page, "Hit").click();
    await see(page, "#toast", "149.0 blocks away");
    const { y, height } = await page.locator("#toast").boundingBox();
    assert.ok(y >= 0 && y + height <= 700);
    await server.ask("player you 301 0 0", "kill you");
    await button(page, "Hit").click();
    await see(page, "#toast", "dead");
    assert.equal((await server.ask("get 3")).entity.health, 40);
  },
  {
    prepare(server) {
      const never =
        '{ "Sensor": { "Type": "Not", "Sensor": { "Type": "Player", "Range": 500 } } },\n';
      server.write("Wolf", server.read("Wolf").replace("// It stays", `${never.repeat(40)}$&`));
    },
  },
);

inspect(
  "every problem can be found, and leads to its place in the editor",
  async (page) => {
    await tab(page, "Problems");
    await see(page, "#problem-summary", "Warnings: 852.");
    await page.getByRole("searchbox").fill("odd851");
    await see(page, "#problem-list", "1 of 852 match.");
    await page.locator("#problem-list button").click();
    await page.locator('#form [data-trail="/Odd851"]:focus').waitFor();
  },
  {
    prepare(server) {
      const odd = Array.from({ length: 852 }, (_, at) => `"Odd${at}": 1,\n`);
      server.write("Pony", server.read("Pony").replace('"MaxHealth"', `${odd.join("")}$&`));
    },
  },
);

inspect(
  "Plugins follows a bad build, a good one and a crash; Cost owns up to a reload",
  async (page, server) => {
    const mod = join(server.modsFolder, "faulty.so");
    const install = (write) => {
      write(join(server.folder, "next"));
      renameSync(join(server.folder, "next"), mod);
    };
    const good = (path) => copyFileSync(join(BUILD, "tests/mods/faulty.so"), path);
    install(good);
    await tab(page, "Plugins");
    await button(page, "Reload faulty").waitFor();
    install((path) => writeFileSync(path, "not a library"));
    await see(page, "#plugins", "The earlier build still runs");
    install(good);
    await page.getByText("The earlier build still runs").waitFor({ state: "hidden" });
    await assert.rejects(server.ask("poke"));
    await see(page, "#plugins", /crashed.*poke/);
    await button(page, "Reload faulty").click();
    await page.locator("#plugins").getByText("crashed").waitFor({ state: "hidden" });

    const { plugins } = await server.ask("plugin list");
    assert.ok(plugins.some(({ reloadable }) => reloadable === false));
    for (const { name, reloadable } of plugins) {
      assert.equal(await button(page, `Reload ${name}`).count(), Number(Boolean(reloadable)), name);
    }

    await tab(page, "Cost");
    await see(page, "#cost", "was before the last reload");
    await button(page, "Measure afresh").click();
    await page.getByText("was before the last reload").waitFor({ state: "hidden" });
  },
  { prepare: (server) => server.settings.push("faulty.where=poke", "faulty.how=crash") },
);
