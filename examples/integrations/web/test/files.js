// Reads models and levels in Node, where there are no images.

import fs from "node:fs";
import path from "node:path";

import { BoxGeometry, Group, LoadingManager, Mesh, MeshStandardMaterial, Texture } from "three";
import { GLTFExporter } from "three/addons/exporters/GLTFExporter.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { runnerImport } from "vite";

globalThis.ProgressEvent ??= Event;

export function readGltf(file) {
  const bytes = fs.readFileSync(file);
  const embed = (uri) =>
    `data:;base64,${fs.readFileSync(path.join(path.dirname(file), uri), "base64")}`;
  const manager = new LoadingManager().setURLModifier((uri) =>
    uri.startsWith("data:") ? uri : embed(decodeURIComponent(uri)),
  );
  return new GLTFLoader(manager)
    .register(() => ({ name: "blank", loadTexture: async () => new Texture() }))
    .parseAsync(bytes.buffer.slice(bytes.byteOffset, bytes.byteOffset + bytes.length), "");
}

/** The demo's mannequin, which is TypeScript. */
export async function loadMannequin() {
  const file = path.join(import.meta.dirname, "../demo/src/mannequin.ts");
  return (await runnerImport(file, { configFile: false, logLevel: "error" })).module.mannequin();
}

/** The bytes of a .glb. */
export async function glbOf({ scene, animations = [] }) {
  globalThis.FileReader ??= class {
    async readAsArrayBuffer(blob) {
      this.result = await blob.arrayBuffer();
      this.onloadend();
    }
  };
  const options = { binary: true, animations };
  return Buffer.from(await new GLTFExporter().parseAsync(scene, options));
}

/** A wooden floor, and from z = 3 twelve stone stairs of 0.18 by 0.3 m up to a landing. */
export function staircase() {
  const scene = new Group();
  const add = (name, size, centre) => {
    const color = name.includes("Wood") ? 0xc48c55 : 0xcccccc;
    const material = new MeshStandardMaterial({ name, color });
    scene.add(new Mesh(new BoxGeometry(...size).translate(...centre), material));
  };
  add("OldWood_01", [80, 1, 80], [0, -0.5, 0]);
  for (let i = 0; i < 12; ++i) {
    add("stone", [4, 0.18, 20], [0, 0.18 * i + 0.09, 13 + 0.3 * i]);
  }
  return scene;
}
