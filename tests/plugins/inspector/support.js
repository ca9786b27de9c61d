/** A server of the tests' own on a copy of their pack, and a browser to look at it. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const here = fileURLToPath(new URL(".", import.meta.url));
export const BUILD = process.env.WILDKIN_BUILD ?? join(here, "../../../build");
export const PROGRAM = join(BUILD, "bin/wildkin");
/** Long, since only a failure waits it out. */
export const PATIENCE = Number(process.env.WILDKIN_PATIENCE ?? 30000);

export async function until(what, holds) {
  for (const end = Date.now() + PATIENCE; !(await holds()); await sleep(25)) {
    if (Date.now() > end) {
      throw new Error(`gave up waiting until ${what}`);
    }
  }
}

export function launchBrowser() {
  const executablePath = process.env.PATH.split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
    .find((path) => existsSync(path));
  if (!executablePath) {
    throw new Error("these tests need chromium on PATH; ./dev test installs it");
  }
  return chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic", "--disable-software-rasterizer"],
  });
}

export class Server {
  folder = mkdtempSync(join(tmpdir(), "wildkin-inspector-"));
  modsFolder = join(this.folder, "mods");
  port = 0;
  settings = [];
  /** A pack to load beneath the tests' own. */
  base = null;

  constructor() {
    mkdirSync(this.modsFolder);
    cpSync(join(here, "pack"), join(this.folder, "pack"), { recursive: true });
  }

  rolePath(id) {
    return join(this.folder, "pack/Server/NPC/Roles", `${id}.json`);
  }

  read(id) {
    return readFileSync(this.rolePath(id), "utf8");
  }

  write(id, text) {
    writeFileSync(this.rolePath(id), text);
  }

  /** A second start takes the port of the first. */
  async start(opening) {
    const script = join(this.folder, "opening.txt");
    writeFileSync(script, opening.join("\n"));
    const token = join(this.folder, "token");
    const settings = [
      `server.script=${script}`,
      `web.port=${this.port}`,
      `web.token_file=${token}`,
      "plugins.watch=true",
      `plugins.folder=${this.modsFolder}`,
      ...this.settings,
    ];
    const options = [
      "--config",
      "/dev/null",
      "--threads",
      "1",
      ...[this.base ?? [], join(this.folder, "pack")].flat().flatMap((pack) => ["--pack", pack]),
    ];
    rmSync(`${token}.url`, { force: true });
    this.process = spawn(
      PROGRAM,
      ["run", ...options, ...settings.flatMap((each) => ["--set", each])],
      {
        cwd: this.folder,
        stdio: "ignore",
      },
    );
    const read = (path) => (existsSync(path) ? readFileSync(path, "utf8").trim() : "");
    await until("the server listens", () => read(`${token}.url`));
    this.url = read(`${token}.url`);
    this.port = new URL(this.url).port;
    this.token = read(token);
  }

  /** Gives the last reply. Each command must succeed. */
  async ask(...lines) {
    let reply;
    for (const body of lines) {
      const headers = { Authorization: `Bearer ${this.token}` };
      reply = await (
        await fetch(`${this.url}/api/command`, { method: "POST", headers, body })
      ).json();
      if (!reply.ok) {
        throw new Error(`${body}: ${reply.error}`);
      }
    }
    return reply;
  }

  async stop() {
    if (this.process?.exitCode === null && this.process.kill()) {
      await once(this.process, "exit");
    }
  }

  async remove() {
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }
}
