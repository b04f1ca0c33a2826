import { Object3D, Vector3 } from "three";

import { Model } from "surefoot/three";

import { Controls } from "./controls.js";
import { Game } from "./game.js";
import { mannequin } from "./mannequin.js";
import { connectPanel, element, notify } from "./panel.js";
import { View } from "./view.js";

const moves = {
  mantle: "Climbing over",
  hang: "Hanging. Jump to climb up, or crouch to let go",
  ladder: "On a ladder",
  swim: "Swimming. Crouch to dive",
  slide: "Sliding",
  dash: "Dashing",
  prone: "Crawling",
} as const;

function describe({ player, lastStep }: Game): string | undefined {
  const move = (Object.keys(moves) as (keyof typeof moves)[]).find((name) =>
    player.character.isDoing(name),
  );
  return move !== undefined ? moves[move] : lastStep ? `Last step: ${lastStep}` : undefined;
}

async function play(): Promise<void> {
  const view = new View(element<HTMLCanvasElement>("view"));
  const controls = new Controls(element("view"), element("stick"));
  const game = new Game(view, await Model.load(mannequin()));
  connectPanel(game);
  Object.assign(window, { game, view }); // for the console
  notify("");
  let last: number | undefined;
  const frame = (now: number) => {
    requestAnimationFrame(frame);
    const dt = Math.min((now - (last ?? now)) / 1000, 0.1);
    last = now;
    const { stick, buttons, look, zoom } = controls.read(dt);
    const move = new Vector3(stick.x, 0, stick.y).applyAxisAngle(
      Object3D.DEFAULT_UP,
      view.orbit.theta,
    );
    Object.assign(game.player.input, buttons, { move });
    game.player.character.keepLines(element("lines").checked);
    game.update(element("slow").checked ? dt / 4 : dt);
    view.turn(look, zoom);
    view.draw(game.player, dt);
    element("doing").textContent = describe(game) ?? element("doing").textContent;
  };
  requestAnimationFrame(frame);
}

const fail = (error: Error) => notify(error.message, undefined, true);
addEventListener("error", (event) => fail(event.error ?? event));
play().catch(fail);
