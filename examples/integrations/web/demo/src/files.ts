// Reads a glTF from files that were dropped or chosen. Nothing leaves the page.

import { LoadingManager } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const largest = 300e6; // bytes
const draco = new DRACOLoader();

/** Each glTF among the files, or else the first file, so that it is told what is wrong with it. */
export function mainFilesOf(files: readonly File[]): File[] {
  const scenes = files.filter(({ name }) => /\.(glb|gltf|vrm)$/i.test(name));
  return scenes.length > 0 ? scenes : files.slice(0, 1);
}

function fileNameOf(url: string): string {
  const name = url.split(/[/\\]/).at(-1)!;
  try {
    return decodeURIComponent(name);
  } catch {
    return name; // some exporters leave a % as it is
  }
}

/** Reads `main`, with its buffers and textures from `files`. It goes on without a lost image. */
export async function readGltf(main: File, files: readonly File[]): Promise<[GLTF, string[]]> {
  if (files.reduce((sum, { size }) => sum + size, 0) > largest) {
    throw new Error(`it is larger than ${largest / 1e6} MB`);
  }
  const bytes = await main.arrayBuffer();
  if (!/^(glTF|\s*\{)/.test(new TextDecoder().decode(bytes.slice(0, 1000)))) {
    throw new Error("it is not a glTF file. Export it as .glb, or as .gltf in UTF-8");
  }
  const urls = new Map<string, string>();
  const [missing, unread] = [new Set<string>(), new Set<string>()];
  const manager = new LoadingManager().setURLModifier((url) => {
    if (/^(data|blob):/.test(url)) {
      return url;
    }
    const name = fileNameOf(url);
    const file = files.find((each) => each.name.toLowerCase() === name.toLowerCase());
    if (file === undefined) {
      missing.add(name);
    }
    const own = URL.createObjectURL(file ?? new Blob());
    urls.set(own, name);
    return own;
  });
  manager.onError = (url) => unread.add(urls.get(url) ?? "an image inside it");
  const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
  const outcome = await loader.parseAsync(bytes, "").catch((error: Error) => error);
  urls.forEach((_, url) => URL.revokeObjectURL(url));
  const needs = `it needs ${[...missing].join(", ")}. Choose all of its files together`;
  if (outcome instanceof Error) {
    const damage = `it or one of its files is damaged or cut short: ${outcome.message}`;
    throw new Error(missing.size > 0 ? needs : damage, { cause: outcome });
  }
  if (outcome.scene === undefined) {
    throw new Error("it has no scene");
  }
  const damaged = [...unread].filter((name) => !missing.has(name));
  return [
    outcome,
    [...(missing.size > 0 ? [needs] : []), ...damaged.map((name) => `${name} is damaged`)],
  ];
}
