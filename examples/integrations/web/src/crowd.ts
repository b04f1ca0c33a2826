import type { Character } from "./character.js";
import type { CharacterEvent } from "./events.js";
import * as api from "./generated/api.js";
import { writeInput } from "./input.js";
import type { Input } from "./input.js";
import { Handle } from "./native/handle.js";
import { Arena, c, check } from "./native/memory.js";
import { checkTime } from "./native/values.js";

function addressesOf(characters: readonly Character[], arena: Arena): number {
  const addresses = characters.map((each) => Handle.addressOf(each, "Character"));
  return arena.array("u32", addresses, "characters");
}

/** A snapshot of many characters. Give it in their inputs, and they collide with each other. */
export class Crowd extends Handle {
  /** An empty crowd. */
  constructor() {
    const at = Arena.with((arena) => arena.result((out) => c.surefoot_crowd_create(0, out)));
    super("Crowd", at, c.surefoot_crowd_destroy);
  }

  /** Takes the snapshot, once a tick and before any of them moves. */
  rebuild(characters: readonly Character[]): void {
    Arena.with((arena) =>
      check(c.surefoot_crowd_rebuild(this.at, addressesOf(characters, arena), characters.length)),
    );
  }
}

/** Ticks many characters in one call, and solves those whose motion is steady less often. */
export class Batch extends Handle {
  /** Keep one for each world, since it remembers the level. */
  constructor() {
    const at = Arena.with((arena) => arena.result((out) => c.surefoot_batch_create(out)));
    super("Batch", at, c.surefoot_batch_destroy);
  }

  /**
   * Gives each one's events. They must share their world and their surfaces. A NaN in an input
   * costs only that character's tick: the others go on, and then it throws.
   */
  tick(
    characters: readonly Character[],
    inputs: readonly Input[],
    dt: number,
  ): (readonly CharacterEvent[])[] {
    checkTime(dt);
    const [at, first, count] = [this.at, characters[0], characters.length];
    if (inputs.length !== count) {
      throw new RangeError("there must be one input for each character");
    }
    Arena.with((arena) => {
      const handles = addressesOf(characters, arena);
      if (characters.some((one) => one.world !== first.world || one.surfaces !== first.surfaces)) {
        throw new RangeError("the characters must share their world and their surfaces");
      }
      const wishes = arena
        .structs(api.Input, count)
        .map((to, i) => writeInput(inputs[i], to, arena));
      if (count > 0) {
        check(c.surefoot_batch_tick(at, first.world.at, first.sink, handles, wishes[0], count, dt));
      }
    });
    return characters.map((each) => each.takeEvents());
  }
}
