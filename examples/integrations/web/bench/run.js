// Usage: npm run bench -- LEVEL.obj [METRES_PER_UNIT]

import fs from "node:fs";
import path from "node:path";

import { build, preview } from "vite";

import { launch } from "../test/support.js";

const [file, scale = "1"] = process.argv.slice(2);
if (file === undefined || !(Number(scale) > 0)) {
  console.error("Usage: npm run bench -- LEVEL.obj [METRES_PER_UNIT]");
  process.exit(2);
}
const obj = fs.readFileSync(path.resolve(process.env.INIT_CWD ?? ".", file), "utf8");
const options = { root: import.meta.dirname, logLevel: "error" };
await build(options);
const server = await preview({ ...options, preview: { host: "127.0.0.1", port: 0 } });
const browser = await launch();
try {
  const page = await browser.newPage();
  await page.goto(server.resolvedUrls.local[0]);
  await page.waitForFunction(() => window.race);
  const [ours, rapier] = await page.evaluate((args) => window.race(...args), [obj, Number(scale)]);
  for (const [name, { microseconds, speed }] of Object.entries({
    Surefoot: ours,
    Rapier: rapier,
  })) {
    console.log(`${name}: ${microseconds.toFixed(2)} µs a character, at ${speed.toFixed(2)} m/s`);
  }
  console.log(`Surefoot is ${(rapier.microseconds / ours.microseconds).toFixed(1)} times as fast`);
} finally {
  await Promise.all([browser.close(), server.close()]);
}
