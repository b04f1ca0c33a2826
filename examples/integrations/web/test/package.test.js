// The tarball, installed outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";

import { build, createServer, preview } from "vite";

import { glbOf, loadMannequin, staircase } from "./files.js";
import { data, launch, openPage, packageFolder } from "./support.js";

const root = fs.mkdtempSync(path.join(os.tmpdir(), "surefoot-"));
const inRoot = (name) => path.join(root, name);
const run = (program, args, cwd = root) => execFileSync(program, args, { cwd, encoding: "utf8" });
const pack = (folder) => {
  const args = ["pack", folder, "--ignore-scripts", "--silent", "--pack-destination", root];
  return inRoot(run("npm", args).trim());
};
const tarball = pack(packageFolder);
fs.writeFileSync(inRoot("package.json"), '{"type": "module"}');
run("npm", ["install", "--offline", "--silent", "--no-audit", tarball]);
for (const name of ["three", "@types"]) {
  const copy = [path.join(packageFolder, "node_modules", name), inRoot(`node_modules/${name}`)];
  fs.cpSync(...copy, { recursive: true });
}
fs.cpSync(path.join(packageFolder, "example"), root, { recursive: true });
fs.copyFileSync(path.join(import.meta.dirname, "scripted-run.js"), inRoot("scripted-run.js"));
fs.writeFileSync(inRoot("level.glb"), await glbOf({ scene: staircase() }));
const hero = data
  ? fs.readFileSync(path.join(data, "clips/RobotExpressive.glb"))
  : await glbOf(await loadMannequin());
fs.writeFileSync(inRoot("hero.glb"), hero);

const browser = await launch();
after(async () => {
  await browser.close();
  fs.rmSync(root, { recursive: true });
});

// Vite edits the options that it is given.
const local = () => ({ host: "127.0.0.1", port: 0 });
const options = () => ({ root, configFile: false, logLevel: "error", server: local() });
const serveFiles = (outDir) => preview({ ...options(), preview: local(), build: { outDir } });
const native = () => run(process.env.SUREFOOT_NATIVE, []).trim().split("\n");

test("It is at most 500 kB, and the example is at most 30 lines", () => {
  assert.ok(fs.statSync(tarball).size <= 500_000, `${fs.statSync(tarball).size} bytes`);
  const example = fs.readFileSync(inRoot("main.js"), "utf8");
  assert.ok(example.trim().split("\n").length <= 30);
  assert.ok(fs.readFileSync(path.join(packageFolder, "README.md"), "utf8").includes(example));
});

test("Node gives the native hash and snapshot", () => {
  const script = `import * as surefoot from "surefoot";
    import { scriptedRun } from "./scripted-run.js";
    for (const moves of [false, true]) console.log(scriptedRun(surefoot, moves).line);`;
  const lines = run(process.execPath, ["--input-type=module", "-e", script]).trim().split("\n");
  assert.deepEqual(lines, native());
});

test("Its types accept a game, and refuse a mistake", () => {
  fs.writeFileSync(
    inRoot("game.ts"),
    `import { Character, World } from "surefoot";
    import { Actor } from "surefoot/three";
    export const height = (actor: Actor): number => actor.character.info().height;
    new Character(new World()).tick({ move: [1, 0, 0] }, 0.1);
    // @ts-expect-error There is no such ability.
    new Character(new World()).start("fly");`,
  );
  const tsc = path.join(packageFolder, "node_modules/typescript/bin/tsc");
  const flags = ["--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext"];
  run(process.execPath, [tsc, ...flags, "game.ts"]);
});

const servers = {
  "with no bundler": () => serveFiles("."),
  "in Vite's own server": async () => (await createServer(options())).listen(),
  "as Vite builds it": async () => {
    await build(options());
    ["level.glb", "hero.glb"].forEach((name) =>
      fs.copyFileSync(inRoot(name), inRoot(`dist/${name}`)),
    );
    return serveFiles("dist");
  },
};
for (const [name, serve] of Object.entries(servers)) {
  test(`The example walks with sounds ${name}`, async (t) => {
    const server = await serve();
    t.after(() => server.close());
    const { page, errors, frames, screenshot } = await openPage(
      browser,
      server.resolvedUrls.local[0],
    );
    t.after(() => page.close());
    await page.waitForFunction(() => window.hasDrawn, null, { polling: 100, timeout: 120_000 });
    await page.evaluate(() => window.takeOver());
    await page.keyboard.down("KeyS");
    await page.waitForTimeout(300); // for the sound to be allowed
    await frames(90);
    await screenshot("example");
    assert.ok((await page.evaluate(() => window.sounds)) >= 3);
    assert.deepEqual(errors, []);
  });
}

test("Chromium gives the native hash and snapshot", async (t) => {
  const server = await serveFiles(".");
  t.after(() => server.close());
  const { page } = await openPage(browser, server.resolvedUrls.local[0]);
  const runs = await page.evaluate(async () => {
    const [surefoot, script] = [await import("surefoot"), await import("./scripted-run.js")];
    return [false, true].map((moves) => script.scriptedRun(surefoot, moves));
  });
  assert.deepEqual(
    runs.map(({ line }) => line),
    native(),
  );
  assert.ok(["jump", "dash", "mantle"].every((name) => runs[1].started.includes(name)));
});
