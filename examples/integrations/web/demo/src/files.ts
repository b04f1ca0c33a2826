// Reads a glTF from files that were dropped or chosen. Nothing leaves the page.

import { LoadingManager } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const largest = 300e6; // bytes
const draco = new DRACOLoader();

export function mainFileOf(files: readonly File[]): File {
  return files.find(({ name }) => /\.(glb|gltf|vrm)$/i.test(name)) ?? files[0];
}

function fileNameOf(url: string): string {
  const name = url.split(/[/\\]/).at(-1)!;
  try {
    return decodeURIComponent(name);
  } catch {
    return name; // some exporters leave a % as it is
  }
}

/** The first glTF among the files, with its buffers and textures from the others. */
export async function readGltf(files: readonly File[]): Promise<GLTF> {
  if (files.reduce((sum, { size }) => sum + size, 0) > largest) {
    throw new Error(`it is larger than ${largest / 1e6} MB`);
  }
  const bytes = await mainFileOf(files).arrayBuffer();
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
  if (missing.size > 0) {
    throw new Error(`it needs ${[...missing].join(", ")}. Choose all of its files together`);
  }
  if (outcome instanceof Error) {
    throw new Error(`it is damaged, or cannot be read here: ${outcome.message}`, {
      cause: outcome,
    });
  }
  if (unread.size > 0 || outcome.scene === undefined) {
    throw new Error(unread.size > 0 ? `${[...unread].join(", ")} is damaged` : "it has no scene");
  }
  return outcome;
}
