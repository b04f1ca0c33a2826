// A client's own character, which is predicted, and those of other players.

import type { Character } from "./character.js";
import type { CharacterEvent } from "./events.js";
import { writeInput } from "./input.js";
import type { Input } from "./input.js";
import { Handle } from "./native/handle.js";
import { c, check } from "./native/memory.js";
import { checkTime, whole } from "./native/values.js";
import { readPacket, writePacket } from "./packets.js";

const outcomes = ["agreed", "corrected", "stale", "reset"] as const;

function stageOf(character: Character): [number, number, number] {
  return [Handle.addressOf(character, "Character"), character.world.at, character.sink];
}

/** A client's tick, which is remembered. `number` counts up by one, as the server's does. */
export function predict(
  character: Character,
  number: number,
  input: Input,
  dt: number,
): readonly CharacterEvent[] {
  checkTime(dt);
  whole(number, "number");
  check(c.surefoot_character_predict(...stageOf(character), number, writeInput(input), dt));
  return character.takeEvents();
}

/**
 * Compares the server's snapshot after tick `number` with the prediction, and replays from there if
 * they differ. The correction fades in, and its events come with the next tick's.
 */
export function reconcile(
  character: Character,
  number: number,
  snapshot: Uint8Array,
  baseline?: Uint8Array,
): (typeof outcomes)[number] {
  whole(number, "number");
  const outcome = readPacket(snapshot, baseline, (packet, arena) =>
    arena.result((out) =>
      c.surefoot_character_reconcile(...stageOf(character), number, packet, out),
    ),
  );
  return outcomes[outcome];
}

/** What others need to show a character, in about 15 bytes. */
export function packRemote(character: Character): Uint8Array {
  const [at] = stageOf(character);
  return writePacket(undefined, (packet) => c.surefoot_character_pack_remote(at, packet));
}

/** Takes such an update, for a character that another machine simulates. `time` is the server's. */
export function receive(character: Character, time: number, update: Uint8Array): void {
  const [at] = stageOf(character);
  readPacket(update, undefined, (packet) => check(c.surefoot_character_receive(at, time, packet)));
}

/** Once a frame, in place of its ticks: shows it at `time`, two or three updates in the past. */
export function follow(character: Character, time: number): readonly CharacterEvent[] {
  check(c.surefoot_character_follow(...stageOf(character), time));
  return character.takeEvents();
}
