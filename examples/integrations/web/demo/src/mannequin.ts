// The playground's mannequin: a skinned figure and its four clips, made in code.

import * as THREE from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

import type { Rigged } from "surefoot/three";

const { degToRad, lerp, smoothstep } = THREE.MathUtils;
const [leg, ankleHeight, footLength] = [0.87, 0.075, 0.15];
const [orange, navy, cream] = [0xf0642d, 0x2b3a55, 0xf2ede4];
const sides = [
  ["Left", 1],
  ["Right", -1],
] as const;

function skeleton(): Map<string, THREE.Bone> {
  const bones = new Map<string, THREE.Bone>();
  const add = (name: string, parent: string, x: number, y: number, z: number) => {
    const bone = Object.assign(new THREE.Bone(), { name });
    bone.position.set(x, y, z);
    bones.set(name, bone).get(parent)?.add(bone);
  };
  add("Hips", "", 0, leg + ankleHeight, 0);
  add("Spine", "Hips", 0, 0.14, 0);
  add("Chest", "Spine", 0, 0.24, 0.01);
  add("Neck", "Chest", 0, 0.15, -0.01);
  add("Head", "Neck", 0, 0.14, 0.02);
  add("HeadTop", "Head", 0, 0.05, -0.01);
  for (const [side, x] of sides) {
    add(`${side}UpLeg`, "Hips", 0.085 * x, 0, 0);
    add(`${side}Leg`, `${side}UpLeg`, 0, -0.44, 0);
    add(`${side}Foot`, `${side}Leg`, 0, 0.44 - leg, 0);
    add(`${side}ToeBase`, `${side}Foot`, 0, 0.03 - ankleHeight, footLength);
    add(`${side}ToeEnd`, `${side}ToeBase`, 0, 0, 0.05);
    add(`${side}Arm`, "Chest", 0.185 * x, 0.07, -0.01);
    add(`${side}ForeArm`, `${side}Arm`, 0.04 * x, -0.28, 0);
    add(`${side}Hand`, `${side}ForeArm`, 0, -0.27, 0);
    add(`${side}Eye`, "Head", 0.04 * x, 0.035, 0.065);
  }
  return bones;
}

/** Each limb is a cone with round ends, and is bound to the first of its two joints. */
function skin(bones: Map<string, THREE.Bone>): THREE.BufferGeometry {
  const parts: THREE.BufferGeometry[] = [];
  const limb = (from: string, to: string, thick: number, thin: number, color: number) => {
    const [a, b] = [from, to].map((name) => bones.get(name)!.getWorldPosition(new THREE.Vector3()));
    const arc = (radius: number, y: number, start: number) =>
      Array.from({ length: 6 }, (_, i) => {
        const angle = ((start + i / 5) * Math.PI) / 2;
        return new THREE.Vector2(radius * Math.sin(angle), y - radius * Math.cos(angle));
      });
    const part = new THREE.LatheGeometry(
      [...arc(thick, 0, 0), ...arc(thin, a.distanceTo(b), 1)],
      14,
    );
    const way = b.sub(a).lengthSq() > 0 ? b.normalize() : THREE.Object3D.DEFAULT_UP;
    part.applyQuaternion(new THREE.Quaternion().setFromUnitVectors(THREE.Object3D.DEFAULT_UP, way));
    part.translate(a.x, a.y, a.z).deleteAttribute("uv");
    const each = (values: number[]) => Array(part.attributes.position.count).fill(values).flat();
    const joint = [...bones.keys()].indexOf(from);
    part.setAttribute(
      "color",
      new THREE.Float32BufferAttribute(each([...new THREE.Color(color)]), 3),
    );
    part.setAttribute("skinIndex", new THREE.Uint16BufferAttribute(each([joint, 0, 0, 0]), 4));
    part.setAttribute("skinWeight", new THREE.Float32BufferAttribute(each([1, 0, 0, 0]), 4));
    parts.push(part);
  };
  limb("Hips", "Spine", 0.125, 0.11, navy);
  limb("Spine", "Chest", 0.118, 0.148, orange);
  limb("Chest", "Head", 0.05, 0.045, navy);
  limb("Head", "HeadTop", 0.098, 0.11, cream);
  limb("LeftEye", "RightEye", 0.048, 0.048, navy);
  for (const [side] of sides) {
    limb(`${side}UpLeg`, `${side}Leg`, 0.088, 0.06, navy);
    limb(`${side}Leg`, `${side}Foot`, 0.06, 0.042, navy);
    limb(`${side}Foot`, `${side}ToeBase`, 0.062, 0.03, cream);
    limb(`${side}ToeBase`, `${side}ToeEnd`, 0.03, 0.028, cream);
    limb("Chest", `${side}Arm`, 0.11, 0.064, orange);
    limb(`${side}Arm`, `${side}ForeArm`, 0.06, 0.045, orange);
    limb(`${side}ForeArm`, `${side}Hand`, 0.044, 0.034, orange);
    limb(`${side}Hand`, `${side}Hand`, 0.048, 0.048, cream);
  }
  return mergeGeometries(parts);
}

/** Lengths are in metres, and angles in degrees. `stance` is a share of the stride. */
const gaits = {
  idle: { seconds: 1, stride: 0, stance: 0.6, hips: 0.94, bob: 0, lift: 0, arms: [1, 0, 12] },
  walk: {
    seconds: 0.94,
    stride: 1.5,
    stance: 0.58,
    hips: 0.865,
    bob: 0.028,
    lift: 0.08,
    arms: [4, 22, 25],
  },
  run: {
    seconds: 0.68,
    stride: 2.7,
    stance: 0.32,
    hips: 0.845,
    bob: -0.03,
    lift: 0.3,
    arms: [13, 42, 85],
  },
  sneak: {
    seconds: 1,
    stride: 1.1,
    stance: 0.6,
    hips: 0.56,
    bob: 0.012,
    lift: 0.08,
    arms: [48, 12, 75],
  },
  crouch_idle: {
    seconds: 1,
    stride: 0,
    stance: 0.6,
    hips: 0.56,
    bob: 0,
    lift: 0,
    arms: [48, 0, 75],
  },
};
type Gait = typeof gaits.idle;

/** The ankle, at a `phase` from its plant at 0 to 1. The heel rises about the toes. */
function footAt({ stride, stance, lift }: Gait, phase: number) {
  const swing = Math.max(phase - stance, 0) / (1 - stance);
  const push = smoothstep(phase, 0.55 * stance, stance) * (1 - smoothstep(swing, 0.2, 0.9));
  const pitch = stride > 0 ? degToRad(38) * push : 0;
  const flat = new THREE.Vector3(0, ankleHeight - 0.03, -footLength);
  const roll = flat
    .clone()
    .applyAxisAngle(new THREE.Vector3(1, 0, 0), pitch)
    .sub(flat);
  const caughtUp = lerp(swing, smoothstep(swing, 0, 1), 0.85);
  const height = ankleHeight + roll.y + lift * Math.sin(Math.PI * swing) * (1.25 - 0.6 * swing);
  return { height, ahead: stride * (0.42 * stance - phase + caughtUp) + roll.z, pitch };
}

function clipOf(name: string, gait: Gait): THREE.AnimationClip {
  const frames = 60;
  const [lean, armSwing, elbow] = gait.arms.map(degToRad);
  const times = Array.from({ length: frames + 1 }, (_, i) => (gait.seconds * i) / frames);
  const turns: Record<string, number[]> = {};
  const turn = (joint: string, pitch: number, yaw = 0) =>
    (turns[joint] ??= []).push(...new THREE.Quaternion().setFromEuler(new THREE.Euler(pitch, yaw)));
  const places = times.flatMap((_, frame) => {
    const phase = (frame % frames) / frames;
    const hips = gait.hips + gait.bob * Math.cos(4 * Math.PI * (phase - gait.stance / 2));
    turn("Spine", lean, 0.25 * armSwing * Math.cos(2 * Math.PI * phase));
    turn("Neck", -0.6 * lean);
    for (const [side, x] of sides) {
      const own = (phase + (x < 0 ? 0.5 : 0)) % 1;
      const { height, ahead, pitch } = footAt(gait, own);
      const bend = Math.acos(Math.min(Math.hypot(ahead, hips - height) / leg, 1));
      const line = -Math.atan2(ahead, hips - height);
      turn(`${side}UpLeg`, line - bend);
      turn(`${side}Leg`, 2 * bend);
      turn(`${side}Foot`, pitch - line - bend);
      turn(`${side}ToeBase`, -pitch);
      turn(`${side}Arm`, armSwing * Math.cos(2 * Math.PI * (own + 0.05)));
      turn(`${side}ForeArm`, -elbow);
    }
    return [0, hips, 0];
  });
  return new THREE.AnimationClip(name, gait.seconds, [
    new THREE.VectorKeyframeTrack("Hips.position", times, places),
    ...Object.entries(turns).map(
      ([joint, values]) => new THREE.QuaternionKeyframeTrack(`${joint}.quaternion`, times, values),
    ),
  ]);
}

export function mannequin(): Rigged {
  const bones = skeleton();
  const material = new THREE.MeshStandardMaterial({ vertexColors: true, roughness: 0.45 });
  const mesh = new THREE.SkinnedMesh(skin(bones), material);
  const scene = new THREE.Group().add(bones.get("Hips")!, mesh);
  mesh.bind(new THREE.Skeleton([...bones.values()]));
  return { scene, animations: Object.entries(gaits).map(([name, gait]) => clipOf(name, gait)) };
}
