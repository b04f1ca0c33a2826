// Hands a three.js character to Surefoot: its joints, its skin and its clips.

import * as THREE from "three";

import { Rig, SurefootError } from "../index.js";

/** All clips together may have this many poses of single joints. */
const mostJointFrames = 4_000_000;

/** The bones, whatever a clip moves, and all that those hang from. Parents come first. */
export function jointsOf(root: THREE.Object3D, clips: readonly THREE.AnimationClip[]) {
  const wanted = new Set([root]);
  const want = (node: THREE.Object3D | null | undefined) => {
    for (; node && !wanted.has(node); node = node.parent) {
      wanted.add(node);
    }
  };
  const names = clips.flatMap((clip) => clip.tracks.map((track) => track.name));
  for (const name of new Set(names)) {
    const { nodeName, propertyName } = THREE.PropertyBinding.parseTrackName(name);
    if (propertyName !== "morphTargetInfluences") {
      want(THREE.PropertyBinding.findNode(root, nodeName) as THREE.Object3D | null);
    }
  }
  root.traverse((node) => node instanceof THREE.Bone && want(node));
  const joints: THREE.Object3D[] = [];
  root.traverse((node) => wanted.has(node) && joints.push(node));
  return joints;
}

function writeMatrices(joints: readonly THREE.Object3D[], to: Float32Array, at: number): void {
  joints[0].updateMatrixWorld(true);
  joints.forEach((joint, i) => joint.matrixWorld.toArray(to, at + 16 * i));
}

/** A mesh with no skin is bound to the joint that it hangs from. */
function addSkin(rig: Rig, mesh: THREE.Mesh, places: ReadonlyMap<THREE.Object3D, number>): void {
  const { position, skinIndex, skinWeight } = mesh.geometry.attributes;
  const bones = mesh instanceof THREE.SkinnedMesh && skinIndex ? mesh.skeleton.bones : undefined;
  let holder: THREE.Object3D = mesh;
  while (!places.has(holder)) {
    holder = holder.parent!;
  }
  const positions = new Float32Array(3 * position.count);
  const joints = new Int32Array(4 * position.count).fill(places.get(holder)!);
  const weights = new Float32Array(4 * position.count);
  const point = new THREE.Vector3();
  for (let i = 0; i < position.count; ++i) {
    const isSound = Number.isFinite(
      mesh.getVertexPosition(i, point).applyMatrix4(mesh.matrixWorld).x,
    );
    if (!isSound) {
      holder.getWorldPosition(point); // one that three.js cannot draw either
    }
    point.toArray(positions, 3 * i);
    weights[4 * i] = 1;
    for (let k = 0; isSound && bones !== undefined && k < 4; ++k) {
      joints[4 * i + k] = places.get(bones[skinIndex.getComponent(i, k)]) ?? 0;
      weights[4 * i + k] = skinWeight.getComponent(i, k);
    }
  }
  rig.addSkin(positions, joints, weights);
}

/** The rig as it stands now. The first joint must have no parent. */
export function rigOf(joints: readonly THREE.Object3D[]): Rig {
  const places = new Map(joints.map((joint, i) => [joint, i]));
  const taken = new Set<string>();
  const names = joints.map((joint, i) => {
    const own = String(joint.userData.name ?? joint.name); // the loader keeps the file's own there
    const name = own === "" || taken.has(own) ? `${own}#${i}` : own;
    taken.add(name);
    return name;
  });
  const rest = new Float32Array(16 * joints.length);
  writeMatrices(joints, rest, 0);
  const rig = new Rig({ names, parents: joints.map((j) => places.get(j.parent!) ?? -1), rest });
  try {
    joints[0].traverse((node) => {
      if (node instanceof THREE.Mesh && node.geometry.attributes.position?.count > 0) {
        addSkin(rig, node, places);
      }
    });
  } catch (error) {
    rig.dispose();
    throw error;
  }
  return rig;
}

/** From the clip's first key on, at the rate of its keys if that is a usual one. */
function timingOf(clip: THREE.AnimationClip) {
  const start = clip.tracks.reduce((first, { times }) => Math.min(first, times[0]), clip.duration);
  const length = clip.duration - start;
  const keys = clip.tracks.reduce((most, { times }) => Math.max(most, times.length), 1) - 1;
  const isUsual = keys >= 20 * length && keys <= 125 * length;
  const frames = length > 0 ? (isUsual ? keys : Math.ceil(30 * length)) : 0;
  return { start, frames, rate: frames > 0 ? frames / length : 30 };
}

export function checkLength(clips: readonly THREE.AnimationClip[], jointCount: number): void {
  const frames = clips.reduce((sum, clip) => sum + timingOf(clip).frames + 1, 0);
  if (!(frames * jointCount <= mostJointFrames)) {
    const most = Math.floor(mostJointFrames / jointCount);
    throw new SurefootError(`its clips have ${frames} frames, and the limit is ${most}`);
  }
}

/** Plays the clip in three.js's own mixer, and puts the joints back afterwards. */
export function addClip(
  rig: Rig,
  joints: readonly THREE.Object3D[],
  clip: THREE.AnimationClip,
  name: string,
): void {
  const { start, frames, rate } = timingOf(clip);
  const poses = new Float32Array(16 * joints.length * (frames + 1));
  const mixer = new THREE.AnimationMixer(joints[0]);
  const action = mixer.clipAction(clip).play();
  action.paused = true;
  for (let frame = 0; frame <= frames; ++frame) {
    action.time = start + frame / rate;
    mixer.update(0);
    writeMatrices(joints, poses, 16 * joints.length * frame);
  }
  action.stop();
  rig.addClip(name, rate, poses);
}
