import type { Character } from "./character.js";
import type { CharacterEvent } from "./events.js";
import { jointSize } from "./figure.js";
import type { Figure } from "./figure.js";
import * as api from "./generated/api.js";
import { Handle } from "./native/handle.js";
import { Arena, c, check, heap } from "./native/memory.js";
import { checkTime } from "./native/values.js";

/** How to play one of a figure's clips in this frame. */
export interface ClipAdvice {
  /** Its share of the blend. The weights add up to 1. */
  weight: number;
  /** In seconds. */
  time: number;
}

/** A character's gait and placed feet, around any animator. It is freed with its character. */
export class Walker {
  /** Add it to a camera's height, which then climbs stairs as a ramp. In metres. */
  cameraOffset = 0;
  private readonly clipCount: number;
  private readonly jointCount: number;

  /** Gives the character that figure, in place of any other. */
  constructor(
    readonly character: Character,
    figure: Figure,
  ) {
    const at = Handle.addressOf(character, "Character");
    check(c.surefoot_character_set_figure(at, Handle.addressOf(figure, "Figure")));
    this.clipCount = figure.clips.length;
    this.jointCount = figure.jointCount;
  }

  /** Once a frame, after the ticks: says how to play each of the figure's clips. */
  advise(dt: number, blend = 1): ClipAdvice[] {
    checkTime(dt);
    return Arena.with((arena) => {
      const advice = arena.structs(api.ClipAdvice, this.clipCount);
      check(c.surefoot_character_advise(this.character.at, blend, dt, advice[0].at, advice.length));
      return advice.map(({ weight, time }) => ({ weight, time }));
    });
  }

  /** After the animator: makes the footsteps, and changes its `joints` to those to draw. */
  placeFeet(joints: Float32Array): readonly CharacterEvent[] {
    if (joints.length !== jointSize * this.jointCount) {
      throw new RangeError(`joints must have ${jointSize * this.jointCount} numbers`);
    }
    const { at, world, sink } = this.character;
    Arena.with((arena) => {
      const [pose, offset] = [arena.array("f32", joints, "joints"), arena.bytes(4)];
      check(c.surefoot_character_place_feet(at, world.at, sink, pose, this.jointCount, offset));
      joints.set(heap.f32.subarray(pose / 4, pose / 4 + joints.length));
      this.cameraOffset = heap.f32[offset / 4];
    });
    return this.character.takeEvents();
  }
}
