import * as THREE from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";

import { Figure, jointSize, SurefootError } from "../index.js";
import { checkKeys } from "../native/values.js";
import { addClip, checkLength, jointsOf, rigOf } from "./rigging.js";

/** A rigged character with its clips, as GLTFLoader gives it. */
export interface Rigged {
  /** It is copied, and left as it is. */
  scene: THREE.Object3D;
  /** A walk at least, and best an idle and a run too. */
  animations: readonly THREE.AnimationClip[];
}

const roles = [
  "idle",
  "walk",
  "run",
  "sneak",
  "crouch_idle",
  "mantle",
  "vault",
  "hang",
  "ladder",
  "swim",
  "slide",
  "crawl",
  "dash",
  "ride",
  "jump",
] as const;

/** How a character is made ready. */
export interface ModelOptions {
  /** In metres. Without it, the character keeps its size unless that is far from a person's. */
  height?: number;
  /** Names the clip for a role, where its own name does not tell. */
  clips?: Partial<Record<(typeof roles)[number], string>>;
  /** Told of the share that is done, from 0 to 1. */
  onProgress?: (share: number) => void;
}

/** The name by which Surefoot picks each clip. */
function namesOf(clips: readonly THREE.AnimationClip[], given: ModelOptions["clips"] = {}) {
  checkKeys(given, roles, "clips");
  const isTaken = (name: string) => Object.hasOwn(given, name);
  const names = clips.map(({ name }, i) => (isTaken(name) || name === "" ? `${name} ${i}` : name));
  const named = clips.map((clip, i) => ({ clip, name: names[i] }));
  for (const [role, name] of Object.entries(given)) {
    const own = named.find(({ clip }) => clip.name === name);
    if (own === undefined) {
      throw new SurefootError(`no clip is named "${name}". There are ${names.join(", ")}`);
    }
    own.name = role;
  }
  return named;
}

/** One of a figure's clips, for three.js's mixer. */
function clipOf(figure: Figure, index: number, joints: readonly THREE.Object3D[]) {
  const { name, duration } = figure.clips[index];
  const frames = THREE.MathUtils.clamp(Math.ceil(60 * duration), 1, 1200);
  const times = Array.from({ length: frames + 1 }, (_, i) => (duration * i) / frames);
  const poses = times.map((time) => figure.sample(index, time));
  const tracks = joints.flatMap((joint, i) => {
    const keys = (from: number, to: number) =>
      poses.flatMap((pose) => [...pose.subarray(jointSize * i + from, jointSize * i + to)]);
    return [
      new THREE.VectorKeyframeTrack(`${joint.name}.position`, times, keys(0, 3)),
      new THREE.QuaternionKeyframeTrack(`${joint.name}.quaternion`, times, keys(3, 7)),
      new THREE.VectorKeyframeTrack(`${joint.name}.scale`, times, keys(7, 10)),
    ];
  });
  return new THREE.AnimationClip(name, duration, tracks).optimize();
}

/** With the same uuids, by which clips find the nodes that have no names. */
function copyOf(scene: THREE.Object3D): THREE.Object3D {
  const uuids: string[] = [];
  scene.traverse(({ uuid }) => uuids.push(uuid));
  const copy = clone(scene);
  let index = 0;
  copy.traverse((node) => Object.assign(node, { uuid: uuids[index++] }));
  return copy;
}

/** Gives each joint a name that a track can find it by. */
function nameApart(joints: readonly THREE.Object3D[]): void {
  const counts = new Map<string, number>();
  joints[0].traverse(({ name }) => counts.set(name, (counts.get(name) ?? 0) + 1));
  joints.forEach((joint, i) => {
    const plain = THREE.PropertyBinding.sanitizeNodeName(joint.name);
    const isFit = plain !== "" && plain === joint.name && counts.get(plain) === 1;
    joint.name = isFit ? plain : `${plain}_joint${i}`;
  });
}

/** A character whose steps are baked, and whose legs are found. Many actors can share one. */
export class Model {
  private constructor(
    /** Its size, its legs, its clips and any warnings. */
    readonly figure: Figure,
    /** @internal */
    readonly scene: THREE.Object3D,
    /** @internal */
    readonly jointNames: readonly string[],
    /** The figure's clips. They loop on the spot and face +Z. */
    readonly clips: readonly THREE.AnimationClip[],
  ) {}

  /** Makes a loaded character ready. It lets the page draw in between. */
  static async load(rigged: Rigged, options: ModelOptions = {}): Promise<Model> {
    if (!rigged?.scene?.isObject3D || !Array.isArray(rigged.animations)) {
      throw new TypeError("a model needs a scene and animations, as a loaded glTF has");
    }
    checkKeys(options, ["height", "clips", "onProgress"], "a model");
    if (rigged.animations.length === 0) {
      throw new SurefootError("it has no animation to walk with");
    }
    const named = namesOf(rigged.animations, options.clips);
    const scene = copyOf(rigged.scene);
    const joints = jointsOf(scene, rigged.animations);
    checkLength(rigged.animations, joints.length);
    const rig = rigOf(joints);
    try {
      let drawn = -Infinity;
      for (const [i, { clip, name }] of named.entries()) {
        addClip(rig, joints, clip, name);
        if (performance.now() - drawn > 50 || i === named.length - 1) {
          options.onProgress?.((0.7 * (i + 1)) / named.length);
          await new Promise((resolve) => setTimeout(resolve));
          drawn = performance.now();
        }
      }
      const figure = new Figure(rig, options.height);
      nameApart(joints);
      const clips = figure.clips.map((_, i) => clipOf(figure, i, joints));
      options.onProgress?.(1);
      return new Model(
        figure,
        scene,
        joints.map((joint) => joint.name),
        clips,
      );
    } finally {
      rig.dispose();
    }
  }

  /** Frees it. The actors that have it go on. */
  dispose(): void {
    this.figure.dispose();
  }
}
