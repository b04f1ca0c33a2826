import * as api from "./generated/api.js";
import { Handle } from "./native/handle.js";
import { Arena, c, check, lasting } from "./native/memory.js";
import { jsonOf, nameOf } from "./native/names.js";
import type { Settings } from "./native/names.js";
import { checkTime } from "./native/values.js";
import type { Quaternion, Vector } from "./native/values.js";
import type { World } from "./world.js";

const kinds = ["sound", "spawn", "despawn", "decal", "decal_change", "decal_remove"] as const;

/** Something for the game to play, show or take away. A field that does not apply is 0. */
export interface Effect {
  /** What to do. */
  kind: (typeof kinds)[number];
  /** The sound or the prefab, as the settings name it. */
  name: string;
  /** The same from a spawn or a decal to its removal. Spawns and decals count apart. */
  handle: bigint;
  /** In world space. */
  position: Vector;
  /** Its +Y is the surface's normal, and a print's toes are at +Z. */
  rotation: Quaternion;
  /** A right foot's print is mirrored along its X. */
  mirrored: boolean;
  /** Of a decal. */
  scale: number;
  /** Of a decal. */
  opacity: number;
  /** Of a sound. */
  volume: number;
  /** Of a sound. */
  pitch: number;
  /** 0 is heard alike everywhere, and 1 is placed in the world. */
  spatialBlend: number;
  /** How far a sound carries, in metres. */
  maxDistance: number;
}

const effect = lasting(api.Effect);

/** Turns the footsteps and other impacts of a world's characters into sounds, prints and dust. */
export class Surfaces extends Handle {
  /** `settings` are those of a "surefoot-surfaces" file. */
  constructor(
    readonly world: World,
    settings: Settings,
  ) {
    Handle.addressOf(world, "World");
    const at = Arena.with((arena) => {
      const json = arena.text(jsonOf(settings, "surefoot-surfaces"), "settings");
      return arena.result((out) => c.surefoot_surfaces_create(json, out));
    });
    super("Surfaces", at, c.surefoot_surfaces_destroy);
  }

  /** Call it once a frame, after the characters. It gives the effects since the last call. */
  update(dt: number): Effect[] {
    const effects: Effect[] = [];
    checkTime(dt);
    const take = () => {
      while (check(c.surefoot_surfaces_next_effect(this.at, effect.at))) {
        effects.push({
          kind: kinds[effect.kind],
          name: nameOf(effect.name) ?? "",
          handle: effect.handle,
          position: effect.position,
          rotation: effect.rotation,
          mirrored: effect.mirrored !== 0,
          scale: effect.scale,
          opacity: effect.opacity,
          volume: effect.volume,
          pitch: effect.pitch,
          spatialBlend: effect.spatialBlend,
          maxDistance: effect.maxDistance,
        });
      }
    };
    const world = this.world.at;
    take(); // first, since a full queue would refuse the update
    check(c.surefoot_surfaces_update(this.at, world, dt));
    take();
    return effects;
  }
}
