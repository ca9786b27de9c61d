/** One headless Chromium for a file of tests. Each case has a server and a page of its own. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { PATIENCE, PROGRAM, Server, launchBrowser } from "./support.js";

export const NOSE = '#tree [data-path="Instructions[0].Instructions[0]"]';
export const ALERT = '#tree [data-path="Instructions[1]"]';

export const OPENING = ["spawn Wolf 0 0 0 as Ash", "player Ann 20 0 0"];

const browser = await launchBrowser();
const context = await browser.newContext({ viewport: { width: 1100, height: 700 } });
context.setDefaultTimeout(PATIENCE);
after(() => browser.close());

/** Any console error, or request to another address, fails the case. */
export function inspect(name, body, { expectedError, opening = OPENING, prepare } = {}) {
  test(name, async () => {
    const server = new Server();
    const page = await context.newPage();
    const errors = [];
    page.on("console", (line) => line.type() === "error" && errors.push(line.text()));
    page.on("pageerror", (error) => errors.push(error.stack));
    page.on(
      "request",
      (request) => request.url().includes(server.url) || errors.push(request.url()),
    );
    try {
      await prepare?.(server, page);
      await server.start(opening);
      await page.goto(`${server.url}/#token=${server.token}`);
      await body(page, server);
    } finally {
      await page.close();
      await server.remove();
      assert.deepEqual(
        errors.filter((text) => !expectedError?.test(text)),
        [],
      );
    }
  });
}

export const see = (page, selector, text) =>
  page.locator(selector).getByText(text).first().waitFor();
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const stateOf = async (server, who) => (await server.ask(`get ${who}`)).entity.state;

export async function pick(page, name) {
  await page.locator("#roster button", { hasText: name }).click();
  await page.locator("#tree li").first().waitFor();
}

export async function unfold(page, ...names) {
  let group = page.locator("#form");
  for (const name of names) {
    const summary = page.locator(`:scope > details > summary > b:text-is("${name}")`);
    group = group.locator(".group", { has: summary }).first();
    await group.locator("summary").first().click();
  }
  return group;
}

export const tab = (page, name) => page.getByRole("tab", { name }).click();

export async function edit(page, role) {
  await tab(page, "Editor");
  await page.getByLabel("Role file").fill(role);
  await page.keyboard.press("Enter");
  await see(page, "#editor-file", `${role}.json`);
}

export async function save(page) {
  await button(page, "Save").click();
  await see(page, "#editor-status", "Saved and reloaded.").catch(async () =>
    assert.fail(`the editor says "${await page.locator("#editor-status").textContent()}"`),
  );
}

let downloads = 0;

export async function saveScenario(page, server) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Save as scenario").click(),
  ]);
  const path = join(server.folder, `${++downloads}.scenario`);
  await download.saveAs(path);
  return { path, text: readFileSync(path, "utf8") };
}

export const runScenario = ({ path }) => spawnSync(PROGRAM, ["test", path], { encoding: "utf8" });

export function assertPasses(scenario) {
  const { status, stdout, stderr } = runScenario(scenario);
  assert.equal(status, 0, stdout + stderr);
}

/** Gives whole numbers below a bound, the same ones for one seed. */
export function seeded(seed) {
  return (bound) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * bound);
}
