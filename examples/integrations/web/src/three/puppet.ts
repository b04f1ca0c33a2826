import * as THREE from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";

import { type Character, type CharacterEvent, jointSize, Walker } from "../index.js";
import type { Model } from "./model.js";

/** A copy of a model, which three.js's mixer plays and Surefoot places. */
export class Puppet {
  readonly object = new THREE.Group();
  readonly mixer: THREE.AnimationMixer;
  readonly walker: Walker;
  private readonly joints: THREE.Object3D[];
  private readonly actions: THREE.AnimationAction[];
  private readonly animated: Float32Array;
  private readonly placed: Float32Array;

  constructor(character: Character, model: Model) {
    this.walker = new Walker(character, model.figure);
    const scene = clone(model.scene);
    const nodes = new Map<string, THREE.Object3D>();
    scene.traverse((node) => {
      nodes.set(node.name, node);
      node.castShadow = node.receiveShadow = true;
      node.frustumCulled &&= !(node instanceof THREE.SkinnedMesh); // its bounds are of one pose
    });
    this.object.add(scene).scale.setScalar(model.figure.scale);
    this.joints = model.jointNames.map((name) => nodes.get(name)!);
    this.joints.forEach((joint) => (joint.matrixAutoUpdate = true));
    this.mixer = new THREE.AnimationMixer(scene);
    this.actions = model.clips.map((clip) => this.mixer.clipAction(clip));
    this.animated = new Float32Array(jointSize * this.joints.length);
    this.placed = this.animated.slice();
    this.read(this.animated);
  }

  update(dt: number, blend: number, share: number): readonly CharacterEvent[] {
    this.walker.advise(dt, blend).forEach(({ weight, time }, i) =>
      // It is played anew each time, since the game may have stopped all of the mixer's actions.
      Object.assign(this.actions[i].play(), { weight: weight * share, time, paused: true }),
    );
    // The mixer writes only what has changed, so it must find the pose that it left.
    this.write(this.animated);
    this.mixer.update(dt);
    this.read(this.animated);
    this.placed.set(this.animated);
    const events = this.walker.placeFeet(this.placed);
    this.write(this.placed);
    if (share < 1) {
      this.fadeToAnimated(1 - share);
    }
    return events;
  }

  dispose(): void {
    this.object.removeFromParent();
    this.object.traverse((node) => node instanceof THREE.SkinnedMesh && node.skeleton.dispose());
  }

  private fadeToAnimated(share: number): void {
    const [place, turn] = [new THREE.Vector3(), new THREE.Quaternion()];
    this.joints.forEach(({ position, quaternion }, i) => {
      position.lerp(place.fromArray(this.animated, jointSize * i), share);
      quaternion.slerp(turn.fromArray(this.animated, jointSize * i + 3), share);
    });
  }

  private read(to: Float32Array): void {
    this.joints.forEach(({ position, quaternion, scale }, i) => {
      position.toArray(to, jointSize * i);
      quaternion.toArray(to, jointSize * i + 3);
      scale.toArray(to, jointSize * i + 7);
    });
  }

  private write(from: Float32Array): void {
    this.joints.forEach(({ position, quaternion }, i) => {
      position.fromArray(from, jointSize * i);
      quaternion.fromArray(from, jointSize * i + 3);
    });
  }
}
