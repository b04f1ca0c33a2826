import * as THREE from "three";

import { Character } from "../index.js";
import type { CharacterEvent, Crowd, Input, Settings, VectorLike } from "../index.js";
import { checkKeys } from "../native/values.js";
import { defaultCharacter } from "./defaults.js";
import { Level } from "./level.js";
import { Model, type ModelOptions, type Rigged } from "./model.js";
import { Puppet } from "./puppet.js";
import { merged, type Tree, treeOf } from "./settings.js";

/** How an actor begins. */
export interface ActorOptions {
  /** Those of a "surefoot-character" file. They are laid over `defaultCharacter`. */
  settings?: Settings;
  /** With false, it does not climb, swim, slide or dash. */
  moves?: boolean;
  /** Of the soles. The default is the level's `findStart()`. */
  position?: VectorLike;
  /** The way it faces. The default is +Z. */
  forward?: VectorLike;
}

/** What an actor is asked to do. It holds until you change it. */
export interface ActorInput extends Omit<Input, "crowd"> {
  /** The stick, in world space. Length 1 is top speed. */
  move: THREE.Vector3;
}

/** A rigged character in a level, with a gait, placed feet, sounds and prints. */
export class Actor {
  /** Where it is drawn, in the level's `object`. To move it, call `character.teleport`. */
  readonly object = new THREE.Group();
  /** Its simulation, for states, abilities, snapshots and the like. */
  readonly character: Character;
  /** An `impulse`, a `launchSpeed` and `rootMotion` are used once, and the rest holds. */
  readonly input: ActorInput = { move: new THREE.Vector3() };
  /** What happened in the last frame. */
  events: readonly CharacterEvent[] = [];
  /** With false the level only draws it, and you tick, predict or follow its `character`. */
  ticks = true;
  /** If you tick it at a fixed rate: the time since its last tick, as a share of one. */
  blend = 1;
  /** The gait's share of its pose, from 0 to 1. Your own actions fill the rest. */
  gaitWeight = 1;
  private puppet: Puppet;
  private settings: Tree;

  /** Makes a loaded glTF ready, and puts it in the level. For many alike, share a Model. */
  static async load(level: Level, rigged: Rigged, options: ActorOptions & ModelOptions = {}) {
    if (!(level instanceof Level)) {
      throw new TypeError("Actor.load takes a Level first, and then a loaded glTF");
    }
    const { height, clips, onProgress, ...own } = options;
    const model = await Model.load(rigged, { height, clips, onProgress });
    try {
      model.figure.warnings.forEach((warning) => console.warn(`Surefoot: ${warning}`));
      return new Actor(level, model, own);
    } finally {
      model.dispose();
    }
  }

  /** Puts a copy of the model in the level. */
  constructor(
    readonly level: Level,
    model: Model,
    options: ActorOptions = {},
  ) {
    if (!(level instanceof Level && model instanceof Model)) {
      throw new TypeError("an actor needs a Level and a Model. For a glTF, use Actor.load");
    }
    checkKeys(options, ["settings", "moves", "position", "forward"], "an actor");
    this.settings = merged(defaultCharacter, treeOf(options.settings ?? {}));
    this.character = new Character(level.world, {
      settings: this.settings,
      moves: options.moves ?? true,
      surfaces: level.surfaces,
      position: options.position ?? level.findStart(),
      forward: options.forward,
    });
    try {
      this.puppet = new Puppet(this.character, model);
    } catch (error) {
      this.character.dispose();
      throw error;
    }
    this.show();
    this.object.userData.collides = false;
    level.object.add(this.object.add(this.puppet.object));
    level.actors.add(this);
  }

  /** Plays its gait. Actions that you add, such as an additive wave, are blended with that. */
  get mixer(): THREE.AnimationMixer {
    return this.puppet.mixer;
  }

  /** Add it to a camera's height, which then climbs stairs as a ramp. In metres. */
  get cameraOffset(): number {
    return this.puppet.walker.cameraOffset;
  }

  /** Changes these settings, and keeps the others. With an error, nothing changes. */
  setSettings(settings: Settings): void {
    const all = merged(this.settings, treeOf(settings));
    this.character.setSettings(all);
    this.settings = all;
  }

  /** Gives it another body, wherever it is and whatever it does. */
  setModel(model: Model): void {
    const puppet = new Puppet(this.character, model);
    this.puppet.dispose();
    this.object.add((this.puppet = puppet).object);
  }

  /** Frees it, and takes it out of its level. */
  dispose(): void {
    this.level.actors.delete(this);
    this.events = [];
    this.object.removeFromParent();
    this.puppet.dispose();
    this.character.dispose();
  }

  /** @internal */
  update(dt: number, crowd: Crowd): void {
    if (!(this.gaitWeight >= 0 && this.gaitWeight <= 1)) {
      throw new RangeError(`gaitWeight must be from 0 to 1, and is ${this.gaitWeight}`);
    }
    const input = { ...this.input, crowd };
    if (dt > 0) {
      this.input.impulse = this.input.launchSpeed = this.input.rootMotion = undefined;
    }
    const ticked = this.ticks ? this.character.tick(input, dt) : [];
    this.show();
    this.events = [...ticked, ...this.puppet.update(dt, this.blend, this.gaitWeight)];
  }

  private show(): void {
    const { position, rotation } = this.character.place(this.blend);
    this.object.position.copy(position);
    this.object.quaternion.copy(rotation);
  }
}
