import * as THREE from "three";

import { Crowd, type Effect, type Settings, SurefootError, Surfaces, World } from "../index.js";
import { checkKeys } from "../native/values.js";
import type { Actor } from "./actor.js";
import { Colliders, inherited, roleOf, type SurfaceOf } from "./colliders.js";
import { defaultSurfaces } from "./defaults.js";
import { Marks } from "./marks.js";
import { treeOf } from "./settings.js";
import { Speaker } from "./speaker.js";
import { findStart } from "./start.js";

/** How a level sounds, and what it is made of. */
export interface LevelOptions {
  /** Where sounds are heard from. Without one, none is played. */
  camera?: THREE.Object3D;
  /** Those of a "surefoot-surfaces" file, in place of `defaultSurfaces`. */
  surfaces?: Settings;
  /** Your own sounds, by the names in the surfaces' settings. */
  sounds?: Readonly<Record<string, AudioBuffer>>;
  /** Names a material's surface, where `userData.surface` does not. */
  surfaceOf?: SurfaceOf;
  /** Sees each sound, print and puff. If it returns true, the level leaves that one to it. */
  onEffect?: (effect: Effect) => unknown;
}

/** A longer frame is slowed down to this, in seconds, as after a hidden tab. */
const longestFrame = 0.1;

/** The longest type whose name the material's holds as a word's start, or else that name. */
function guessSurface(name: string, types: readonly string[]): string {
  const words = ` ${name.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[\W_]+/g, " ")}`;
  const fits = types.filter((type) => words.toLowerCase().includes(` ${type.toLowerCase()}`));
  return types.includes(name) ? name : (fits.sort((a, b) => b.length - a.length)[0] ?? name);
}

/** The meshes under an Object3D as a world, with its actors, their sounds and their prints. */
export class Level {
  /** Holds the actors and the prints. Add it to your scene, and leave it at the origin. */
  readonly object = new THREE.Group();
  /** What the actors collide with. */
  readonly world: World;
  /** What turns their steps into effects. */
  readonly surfaces: Surfaces;
  /** @internal */
  readonly actors = new Set<Actor>();
  private readonly colliders: Colliders;
  private readonly crowd: Crowd;
  private readonly marks = new Marks();
  private readonly speaker: Speaker | undefined;

  /** Each mesh under `root` collides, unless it is skinned or its `userData.collides` is false. */
  constructor(
    readonly root: THREE.Object3D,
    private readonly options: LevelOptions = {},
  ) {
    if (!root?.isObject3D) {
      throw new TypeError("a level needs an Object3D, such as a glTF's scene");
    }
    checkKeys(options, ["camera", "surfaces", "sounds", "surfaceOf", "onEffect"], "a level");
    const settings = options.surfaces ?? defaultSurfaces;
    const types = Object.keys(treeOf(settings).types ?? {});
    this.world = new World();
    this.colliders = new Colliders(this.world, root, (material, mesh) => {
      const byRole = roleOf(mesh) === "water" ? "water" : undefined;
      const given = material.userData.surface ?? inherited(mesh, "surface") ?? byRole;
      return typeof given === "string"
        ? given
        : (options.surfaceOf?.(material, mesh) ?? guessSurface(material.name, types));
    });
    try {
      this.colliders.update(0);
      this.surfaces = new Surfaces(this.world, settings);
    } catch (error) {
      this.world.dispose();
      throw error;
    }
    this.crowd = new Crowd();
    this.object.userData.collides = false;
    this.object.add(this.marks.object);
    const canHear = options.camera !== undefined && typeof AudioContext !== "undefined";
    this.speaker = canHear ? new Speaker(options.camera!, options.sounds ?? {}) : undefined;
  }

  /** A place to stand: the object named "start", or else a floor that has room. */
  findStart(): THREE.Vector3 {
    this.colliders.update(0);
    const marked = this.root.getObjectByName("start")?.getWorldPosition(new THREE.Vector3());
    if (marked && !this.world.cast([marked.x, marked.y + 1, marked.z], [0, -1, 0], 1000)) {
      throw new SurefootError('the level has no floor under its "start"');
    }
    const start = marked ?? findStart(this.world, this.colliders.tracked.keys());
    if (start === undefined) {
      throw new SurefootError("the level has no floor with room to stand. Is it in metres, Y up?");
    }
    return start;
  }

  /**
   * Call it once a frame, after you have moved any platforms. `dt` is in seconds. If something has
   * a bad value, all else goes on, and then this throws.
   */
  update(dt: number): void {
    if (this.world.disposed) {
      throw new SurefootError("this Level has been disposed of");
    }
    if (typeof dt !== "number" || !(dt >= 0)) {
      const given = typeof dt === "number" ? dt : `of type ${typeof dt}`;
      throw new RangeError(`dt must be a number of seconds, 0 or more, and is ${given}`);
    }
    const step = Math.min(dt, longestFrame);
    const errors: unknown[] = [];
    const attempt = (work: () => void) => {
      try {
        work();
      } catch (error) {
        errors.push(error);
      }
    };
    this.actors.forEach((actor) => actor.character.disposed && actor.dispose());
    this.crowd.rebuild([...this.actors].map((actor) => actor.character));
    attempt(() => this.colliders.update(step));
    for (const actor of this.actors) {
      attempt(() => actor.update(step, this.crowd));
    }
    for (const effect of this.surfaces.update(step)) {
      attempt(() => this.present(effect));
    }
    this.marks.update(step);
    if (errors.length > 0) {
      throw errors[0];
    }
  }

  /** Frees it and its actors. Your own meshes are left as they are. */
  dispose(): void {
    this.actors.forEach((actor) => actor.dispose());
    for (const part of [this.surfaces, this.crowd, this.world, this.marks, this.speaker]) {
      part?.dispose();
    }
    this.object.removeFromParent();
  }

  private present(effect: Effect): void {
    if (this.options.onEffect?.(effect) === true) {
      return;
    }
    if (effect.kind === "sound") {
      this.speaker?.play(effect);
    } else {
      this.marks.show(effect);
    }
  }
}
