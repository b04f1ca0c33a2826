import * as api from "./generated/api.js";
import { c, check, lasting } from "./native/memory.js";
import { nameOf } from "./native/names.js";
import type { Quaternion, Vector } from "./native/values.js";

/** Where a character is, in world space. */
export interface Place {
  /** Of the soles. */
  position: Vector;
  /** From model space, which faces +Z. */
  rotation: Quaternion;
  /** Relative to the ground, in m/s. */
  velocity: Vector;
  /** It stands on walkable ground. */
  grounded: boolean;
}

/** What else is known of a character, and what drives its animator. Lengths are in metres. */
export interface CharacterInfo extends Place {
  /** Of its whole state, for finding where two machines diverge. */
  hash: bigint;
  /** Against gravity. */
  up: Vector;
  /** The way it faces. */
  forward: Vector;
  /** The surface that it stands on. */
  underfoot: string | undefined;
  /** Its last tick found no room for it. */
  crushed: boolean;
  /** Horizontal, in m/s. */
  speed: number;
  /** Of the capsule, which is less in a crouch. */
  height: number;
  /** Of the capsule. */
  radius: number;
  /** From the centre of a long body's rear cap to that of its front one. */
  trunk: Vector;
  /** How firmly each foot is down, from 0 to 1. */
  contacts: number[];
  /** The stick towards its right and its front, damped. */
  stick: { right: number; forward: number };
  /** What the first active ability tells the animator. The index is -1 if there is none. */
  ability: { index: number; data: number; phase: number; progress: number; clip?: string };
  /** How far above the soles the ledge of a climb was. */
  ledgeHeight: number;
  /** How far above the soles the water's surface is. */
  waterLevel: number;
  /** Where a move wants the hands, and how firmly, from 0 to 1. */
  hands: { weight: number; left: Vector; right: Vector };
}

/** A debug line, in world space. */
export interface Line {
  /** One end. */
  start: Vector;
  /** The other end. */
  end: Vector;
  /** Red, green and blue, from 0 to 1. */
  color: Vector;
}

const info = lasting(api.CharacterInfo);
const line = lasting(api.Line);

/** @internal */
export function placeOf(from: api.Place | api.CharacterInfo): Place {
  const { position, rotation, velocity } = from;
  return { position, rotation, velocity, grounded: from.grounded !== 0 };
}

/** @internal */
export function infoOf(character: number): CharacterInfo {
  check(c.surefoot_character_get(character, info.at));
  const { hash, up, forward, speed, height, radius, trunk, contacts } = info;
  return {
    ...placeOf(info),
    ...{ hash, up, forward, speed, height, radius, trunk, contacts },
    underfoot: nameOf(info.underfoot),
    crushed: info.crushed !== 0,
    stick: { right: info.horizontalMovement, forward: info.forwardMovement },
    ability: {
      index: info.abilityIndex,
      data: info.abilityData,
      phase: info.abilityPhase,
      progress: info.abilityProgress,
      clip: nameOf(info.abilityClip),
    },
    ledgeHeight: info.ledgeHeight,
    waterLevel: info.waterLevel,
    hands: { weight: info.handWeight, left: info.leftHand, right: info.rightHand },
  };
}

/** @internal */
export function linesOf(character: number): Line[] {
  const lines: Line[] = [];
  while (check(c.surefoot_character_line(character, lines.length, line.at))) {
    lines.push({ start: line.start, end: line.end, color: line.color });
  }
  return lines;
}
