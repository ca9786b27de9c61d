// Drives a world with the official NATS client alone, by the subjects in docs/reference/cluster.md.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { connect } from "@nats-io/transport-node";

const build = process.env.WILDKIN_BUILD ?? "build";
const patience = { timeout: 60_000 };

/** Starts a program, and gives its log once that matches `ready`. */
function start(children, program, options, ready) {
  const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
  const child = spawn(program, options, { env, stdio: ["ignore", "ignore", "pipe"] });
  children.push(child);
  return new Promise((resolve, reject) => {
    let log = "";
    child.on("error", reject);
    child.on("exit", () => reject(new Error(`${program} ended:\n${log}`)));
    child.stderr.on("data", (text) => {
      log += text;
      if (ready.test(log)) {
        resolve(log);
      }
    });
  });
}

async function stop(child) {
  if (child.kill("SIGKILL")) {
    await once(child, "exit");
  }
}

async function first(subscription) {
  const { value } = await subscription[Symbol.asyncIterator]().next();
  return value.json();
}

test(
  "a client finds a world, commands it and hears its events",
  { timeout: 200_000 },
  async (t) => {
    const folder = mkdtempSync(join(tmpdir(), "wildkin-nats-"));
    const children = [];
    t.after(async () => {
      await Promise.all(children.map(stop));
      rmSync(folder, { recursive: true });
    });
    const listen = ["-a", "127.0.0.1", "-p", "-1", "--auth", "sesame"];
    const log = await start(children, "nats-server", listen, /Server is ready/);
    const address = /client connections on (\S+)/.exec(log)[1];
    const ini = join(folder, "wildkin.ini");
    writeFileSync(ini, `[cluster]\nurl = nats://${address}\nworld = meadow\ntoken = sesame\n`);
    const options = ["run", "--config", ini, "--pack", join(build, "share/wildkin/assets/wilds")];
    await start(children, join(build, "bin/wildkin"), options, /connected for commands/);

    const nats = await connect({ servers: address, token: "sesame", reconnect: false });
    const ask = async (line) =>
      (await nats.request("wildkin.meadow.command", line, patience)).json();
    assert.equal((await nats.request("wildkin.ping", "", patience)).json().world, "meadow");
    assert.equal((await first(nats.subscribe("wildkin.worlds"))).transfers, false);

    const blows = nats.subscribe("wildkin.meadow.event.damaged");
    const { ids } = await ask("spawn Sheep 0 0 0 as dolly flock 3");
    const hunter = await ask("player hunter 2 0 0");
    await ask("damage dolly 4 by hunter");
    const blow = await first(blows);
    assert.deepEqual([blow.entity, blow.attacker, blow.amount], [ids[0], hunter.id, 4]);

    assert.equal((await ask("get dolly")).entity.flock.size, 3);
    assert.match((await ask("spwan Sheep 0 0 0")).error, /did you mean "spawn"/);
    assert.match((await ask("transfer dolly north")).error, /save\.file/);
    await nats.close();
  },
);
