import * as api from "./generated/api.js";
import { c, check, lasting } from "./native/memory.js";
import { idOf, nameOf } from "./native/names.js";
import type { Vector } from "./native/values.js";
import type { Body, World } from "./world.js";

const kinds = [
  "footstep",
  "lift",
  "landing",
  "left_ground",
  "reached_ground",
  "ability_started",
  "ability_stopped",
  "contact_entered",
  "contact_exited",
  "push",
  "ability_refused",
  "knock",
] as const;

const causes = [
  "finished",
  "overruled",
  "disabled",
  "interrupted",
  "blocked",
  "gone",
  "out_of_reach",
  "no_room",
  "no_root_motion",
  "unable",
] as const;

const abilities = [
  "jump",
  "crouch",
  "sprint",
  "quick_turn",
  "quick_start",
  "quick_stop",
  "restrict_position",
  "stop_movement",
  "ragdoll",
  "ride",
  "warped_move",
  "ladder",
  "hang",
  "mantle",
  "swim",
  "prone",
  "dash",
  "slide",
  "wall_jump",
  "air_jump",
] as const;
abilities.forEach((name) => idOf(name, "ability"));

/** An ability, by its key in the settings. Those from "ragdoll" on need `moves`. */
export type Ability = (typeof abilities)[number];

/** Something that has happened to a character. A number that does not apply is 0. */
export interface CharacterEvent {
  /** What happened. */
  kind: (typeof kinds)[number];
  /** The surface that was met, or the ability. */
  name: string | undefined;
  /** The foot's place in the list of feet, or -1. */
  foot: number;
  /** The body that was met. */
  body: Body | undefined;
  /** Where, in world space. */
  point: Vector;
  /** The normal there, or the way of a push or a knock. */
  direction: Vector;
  /** Towards the surface, in m/s. For a push, the speed to push the body up to. */
  speed: number;
  /** Of a push or a knock, in N s. */
  impulse: number;
  /** Why an ability has stopped or refused. */
  cause: (typeof causes)[number] | undefined;
}

const event = lasting(api.Event);
const none: readonly CharacterEvent[] = Object.freeze([]);
const withBody = [api.FOOTSTEP, api.LANDING, api.CONTACT_ENTERED, api.CONTACT_EXITED, api.PUSH];
const withCause = [api.ABILITY_STOPPED, api.ABILITY_REFUSED];

/** @internal Empties a character's queue. */
export function takeEvents(character: number, world: World): readonly CharacterEvent[] {
  let events: CharacterEvent[] | undefined;
  while (check(c.surefoot_character_next_event(character, event.at))) {
    const hasBody = withBody.includes(event.kind) || event.kind === api.KNOCK;
    (events ??= []).push({
      kind: kinds[event.kind],
      name: nameOf(event.name),
      foot: event.foot,
      body: hasBody ? world.bodies.get(event.body) : undefined,
      point: event.point,
      direction: event.direction,
      speed: event.speed,
      impulse: event.maxImpulse,
      cause: withCause.includes(event.kind) ? causes[event.cause] : undefined,
    });
  }
  return events ?? none;
}
