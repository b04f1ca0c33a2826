// The demo page, as a new user meets it. Each test leaves a screenshot.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { build, preview } from "vite";

import { glbOf, loadMannequin, staircase } from "./files.js";
import { data, launch, near, needsData, openPage, packageFolder } from "./support.js";

const options = { root: path.join(packageFolder, "demo"), logLevel: "error" };
await build(options);
const server = await preview({ ...options, preview: { host: "127.0.0.1", port: 0 } });
const browser = await launch();
after(() => Promise.all([browser.close(), server.close()]));

async function open(t, device) {
  const opened = await openPage(browser, server.resolvedUrls.local[0], device);
  const { page, errors, frames } = opened;
  page.setDefaultTimeout(120_000);
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  const until = (holds, value) => page.waitForFunction(holds, value, { polling: 50 });
  await until(() => window.game);
  await page.evaluate(() => window.takeOver());
  await frames(30);
  return {
    ...opened,
    where: () => page.evaluate(() => ({ ...window.game.player.object.position })),
    click: (selector) => page.locator(selector).dispatchEvent("click", { detail: 1 }),
    /** Has the camera look along X, so that W walks that way. */
    look: (way) => page.evaluate((x) => (window.view.orbit.theta = (-x * Math.PI) / 2), way),
    /** Gives the notice once the file has been dealt with. */
    choose: async (id, files) => {
      await page.evaluate(() => (document.getElementById("dismiss").hidden = true));
      await page.setInputFiles(id, files);
      await until(() => !document.getElementById("dismiss").hidden);
      return page.locator("#message").textContent();
    },
  };
}

const file = (name, bytes) => ({ name, mimeType: "model/gltf-binary", buffer: Buffer.from(bytes) });

test("The keys walk it up the stairs with sounds, and the camera keeps out of walls", async (t) => {
  const { page, frames, screenshot, where, look, click } = await open(t);
  await screenshot("demo-start");
  await look(-1);
  await page.keyboard.down("KeyW");
  await page.waitForTimeout(300); // for the sound to be allowed
  await frames(125);
  await page.keyboard.up("KeyW");
  await page.evaluate(() => (window.view.orbit.theta = 0.3));
  await screenshot("demo-stairs");
  await look(-1);
  await page.keyboard.down("KeyW");
  await frames(150);
  near((await where()).y, 1.44, 0.02);
  assert.ok((await page.evaluate(() => window.sounds)) >= 8);
  await page.keyboard.up("KeyW");
  await click("text=Ladder");
  await look(1);
  await frames(30);
  assert.ok((await page.evaluate(() => window.view.camera.position.x)) > -7);
});

test("It leaves prints, vaults, climbs a ladder and swims", async (t) => {
  const { page, frames, screenshot, look, click } = await open(t);
  const walk = async (place, count, name) => {
    await click(`#places >> text=${place}`);
    await look(1);
    await page.keyboard.down("KeyW");
    await frames(count);
    if (name === "vault") {
      await page.keyboard.press("Space");
      await frames(16);
    }
    await page.evaluate(() => (window.view.orbit.theta = -0.6));
    await page.keyboard.up("KeyW");
    await screenshot(`demo-${name}`);
    return page.locator("#doing").textContent();
  };
  assert.match(await walk("Surfaces", 600, "prints"), /snow|sand/);
  assert.match(await walk("Climbing", 90, "vault"), /Climbing/);
  assert.match(await walk("Ladder", 150, "ladder"), /ladder/);
  assert.match(await walk("Pool", 290, "swim"), /Swimming/);
});

test("The switches work, and C++ loads the saved settings", async (t) => {
  const { page, frames, screenshot, click } = await open(t);
  await page.getByRole("slider", { name: "Walking speed" }).fill("3.5", { force: true });
  await click("#crowd");
  await click("#lines");
  await frames(90);
  await screenshot("demo-crowd");
  assert.equal(await page.evaluate(() => window.game.crowd.length), 30);
  assert.ok(await page.evaluate(() => window.game.player.character.lines().length > 0));
  const [download] = await Promise.all([page.waitForEvent("download"), click("#save")]);
  const loaded = execFileSync(process.env.SUREFOOT_NATIVE, [await download.path()]);
  assert.equal(String(loaded), "3.5\n");
});

test("A gamepad and a finger walk it", async (t) => {
  const phone = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };
  const { page, frames, screenshot, where, look } = await open(t, phone);
  await look(1);
  const touch = await page.context().newCDPSession(page);
  for (const [type, y] of [
    ["touchStart", 600],
    ["touchMove", 550],
  ]) {
    await touch.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: 90, y }] });
  }
  await page.waitForTimeout(200);
  const start = await where();
  await frames(20);
  await screenshot("demo-phone");
  assert.ok((await where()).x > start.x + 0.3);
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await page.evaluate(() => {
    navigator.getGamepads = () => [null, { axes: [1, 0, 0, 0], buttons: [{ pressed: true }] }];
  });
  await frames(20);
  assert.ok((await where()).y > 0.5 && (await where()).z > start.z + 0.1);
});

test("A bad file shows its cause as text and changes nothing, unlike a good one", async (t) => {
  const { page, frames, where, choose } = await open(t);
  const [level, hero] = [await glbOf({ scene: staircase() }), await glbOf(await loadMannequin())];
  const parted = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3" }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri: "part.bin", byteLength: 36 }],
  };
  const before = await where();
  const mistakes = [
    ["#level", file("<b>notes.txt", "hello"), /^<b>notes.txt cannot be used: it is not a glTF/],
    ["#level", file("empty.glb", ""), /not a glTF/],
    ["#level", file("cut.glb", level.subarray(0, 900)), /damaged/],
    ["#level", file("parted.gltf", JSON.stringify(parted)), /needs part.bin/],
    ["#level", file("hero.glb", hero), /no floor/],
    ["#character", file("level.glb", level), /no animation/],
  ];
  for (const [id, mistake, cause] of mistakes) {
    assert.match(await choose(id, mistake), cause);
  }
  await frames(5);
  assert.deepEqual(await where(), before);
  assert.equal(await choose("#character", file("hero.glb", hero)), "");
  const two = [file("empty.glb", ""), file("hero.glb", hero)];
  assert.match(await choose("#character", two), /^empty.glb cannot be used[^\n]*$/);
  await page.evaluate(
    (bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "level.glb"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    [...level],
  );
  await page.waitForFunction(() => window.game.player.object.position.x === 0, null, {
    polling: 50,
  });
});

test("A real character keeps its textures", needsData, async (t) => {
  const { page, frames, screenshot, look, choose } = await open(t);
  await choose("#character", file("mage.glb", fs.readFileSync(`${data}/clips/kaykit_Mage.glb`)));
  await look(-1);
  await page.keyboard.down("KeyW");
  await frames(110);
  await page.evaluate(() => (window.view.orbit.theta = -0.4));
  await screenshot("demo-real-character");
  const width = await page.evaluate(
    () =>
      window.game.player.object.getObjectByProperty("isSkinnedMesh", true).material.map.image.width,
  );
  assert.ok(width > 1);
});
