import assert from "node:assert/strict";
import path from "node:path";

import { chromium } from "playwright-core";

export const packageFolder = path.resolve(import.meta.dirname, "..");
export const data = process.env.SUREFOOT_TEST_DATA;
export const needsData = { skip: data ? false : "SUREFOOT_TEST_DATA is not set" };

export function near(value, wanted, tolerance) {
  assert.ok(Math.abs(value - wanted) <= tolerance, `${value} is not ${wanted} ± ${tolerance}`);
}

export function launch() {
  return chromium.launch({
    executablePath: process.env.SUREFOOT_CHROMIUM ?? "/usr/bin/chromium",
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
}

/** A page that counts its sounds, and whose frames come only when `frames` is called. */
export async function openPage(browser, url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...options });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    window.sounds = 0;
    AudioBufferSourceNode.prototype.start = function (...args) {
      window.sounds += this.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.1);
      start.apply(this, args);
    };
    // Drawing in software is slow, so only the last frame of each run is drawn.
    const waiting = [];
    let [now, isHidden] = [0, true];
    for (const name of ["drawElements", "drawArrays", "clear"]) {
      const draw = WebGL2RenderingContext.prototype[name];
      WebGL2RenderingContext.prototype[name] = function (...args) {
        window.hasDrawn = true;
        return isHidden || draw.apply(this, args);
      };
    }
    const real = requestAnimationFrame;
    window.requestAnimationFrame = (work) => (window.isManual ? waiting.push(work) : real(work));
    window.takeOver = () => {
      window.isManual = true;
      return new Promise((resolve) => real((time) => resolve((now = time))));
    };
    window.runFrames = (count, draws) => {
      for (let i = 1; i <= count; ++i) {
        isHidden = i < count || !draws;
        now += 1000 / 60;
        waiting.splice(0).forEach((work) => work(now));
      }
    };
  });
  await page.goto(url);
  const frames = (count, draws = false) =>
    page.evaluate(([n, shown]) => window.runFrames(n, shown), [count, draws]);
  const screenshot = async (name) => {
    await frames(1, true);
    const folder =
      process.env.SUREFOOT_SCREENSHOTS ?? path.join(packageFolder, "../../../build/web");
    await page.screenshot({ path: path.join(folder, `${name}.png`) });
  };
  return { page, errors, frames, screenshot };
}
