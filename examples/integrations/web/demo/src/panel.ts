// The switches, the sliders, the files and the notice.

import { Model } from "surefoot/three";

import { places } from "./course.js";
import { mainFilesOf, readGltf } from "./files.js";
import { type Game, settings } from "./game.js";

export const element = <T extends HTMLElement = HTMLInputElement>(id: string) =>
  document.getElementById(id) as T;

/** With a `progress` from 0 to 1 it shows a bar, and without one a button that closes it. */
export function notify(text: string, progress?: number, isError = false): void {
  element("notice").hidden = text === "";
  element("notice").classList.toggle("error", isError);
  element("message").textContent = text;
  element("progress").hidden = progress === undefined;
  element("dismiss").hidden = progress !== undefined;
  element<HTMLProgressElement>("progress").value = progress ?? 0;
}

const { motor, locomotion, abilities } = settings;
const sliders: [string, object, string, number, number, string][] = [
  ["Walking speed", locomotion, "max_speed", 0.5, 6, "m/s"],
  ["Acceleration", locomotion, "acceleration", 2, 60, "m/s²"],
  ["Gravity", locomotion, "gravity", 1.6, 30, "m/s²"],
  ["Jump height", abilities.jump, "height", 0.2, 3, "m"],
  ["Highest step", motor, "max_step_height", 0, 0.6, "m"],
  ["Steepest slope", motor, "max_slope_degrees", 10, 70, "°"],
];

function addSliders(game: Game): void {
  for (const [title, group, key, min, max, unit] of sliders) {
    const values = group as Record<string, number>;
    const step = max > 20 ? 0.2 : 0.05;
    const slider = Object.assign(document.createElement("input"), {
      type: "range",
      min,
      max,
      step,
    });
    const [label, output] = [document.createElement("label"), document.createElement("output")];
    slider.valueAsNumber = values[key];
    slider.ariaLabel = title;
    output.value = `${values[key]} ${unit}`;
    slider.addEventListener("input", () => {
      values[key] = slider.valueAsNumber;
      output.value = `${values[key]} ${unit}`;
      game.applySettings();
    });
    label.append(title, output, slider);
    element("sliders").append(label);
  }
}

function save(game: Game): void {
  const file = new Blob([game.player.character.settingsJson()], { type: "application/json" });
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: "character.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

type Use = "character" | "level" | undefined;

/** Without a `use`, a file with a skin or a walk is a character. It gives any warnings. */
async function load(game: Game, main: File, files: File[], use: Use): Promise<string[]> {
  const show = (text: string, share: number) => {
    notify(`${text} ${main.name}…`, share);
    return new Promise((resolve) => setTimeout(resolve, 30));
  };
  await show("Reading", 0.05);
  const [gltf, warnings] = await readGltf(main, files);
  const hasSkin = gltf.scene.getObjectByProperty("isSkinnedMesh", true) !== undefined;
  const walks = gltf.animations.some((clip) => /walk|run/i.test(clip.name));
  if (use === "character" || (use === undefined && (hasSkin || walks))) {
    const onProgress = (share: number) => show("Finding the steps of", 0.2 + 0.8 * share);
    const model = await Model.load(gltf, { onProgress });
    game.setModel(model);
    return [...warnings, ...model.figure.warnings];
  }
  await show("Building", 0.5);
  game.setLevel(gltf.scene);
  return warnings;
}

/** Loads files in turn, and once none is waiting says what was wrong with any of them. */
function loaderFor(game: Game): (list: FileList | null | undefined, use?: Use) => void {
  const waiting: [File, File[], Use][] = [];
  const work = async () => {
    const notes: string[] = [];
    let hasFailed = false;
    for (; waiting.length > 0; waiting.shift()) {
      const { name } = waiting[0][0];
      try {
        notes.push(...(await load(game, ...waiting[0])).map((note) => `${name}: ${note}`));
      } catch (error) {
        notes.push(`${name} cannot be used: ${(error as Error).message}`);
        hasFailed = true;
      }
    }
    notify(notes.map((note) => note.replace(/[^.?]$/, "$&.")).join("\n"), undefined, hasFailed);
  };
  return (list, use) => {
    const [files, isIdle] = [[...(list ?? [])], waiting.length === 0];
    mainFilesOf(files).forEach((main) => waiting.push([main, files, use]));
    if (isIdle && waiting.length > 0) {
      void work();
    }
  };
}

export function connectPanel(game: Game): void {
  const on = (id: string, event: string, act: (input: HTMLInputElement) => void) =>
    element(id).addEventListener(event, () => act(element(id)));
  const take = loaderFor(game);
  for (const place of Object.keys(places) as (keyof typeof places)[]) {
    const button = Object.assign(document.createElement("button"), { textContent: place });
    button.addEventListener("click", () => game.goTo(place));
    element("places").append(button);
  }
  addSliders(game);
  on("placement", "change", ({ checked }) => {
    settings.placement.weight = checked ? 1 : 0;
    game.applySettings();
  });
  on("crowd", "change", ({ checked }) => game.setCrowd(checked));
  on("save", "click", () => save(game));
  for (const use of ["character", "level"] as const) {
    on(use, "change", (input) => {
      take(input.files, use);
      input.value = "";
    });
  }
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    take(event.dataTransfer?.files);
  });
  // After a click, the keys go back to the game.
  addEventListener(
    "click",
    ({ detail }) => detail > 0 && setTimeout(() => element("view").focus()),
  );
  on("dismiss", "click", () => notify(""));
  element<HTMLDetailsElement>("panel").open = innerWidth > 800;
}
