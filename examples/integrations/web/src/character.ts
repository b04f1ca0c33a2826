import { infoOf, linesOf, placeOf } from "./character-state.js";
import type { CharacterInfo, Line, Place } from "./character-state.js";
import { takeEvents } from "./events.js";
import type { Ability, CharacterEvent } from "./events.js";
import * as api from "./generated/api.js";
import { writeInput } from "./input.js";
import type { Input } from "./input.js";
import { Handle } from "./native/handle.js";
import { Arena, c, check, heap, lasting, textAt } from "./native/memory.js";
import { idOf, jsonOf } from "./native/names.js";
import type { Settings } from "./native/names.js";
import { checkKeys, checkTime } from "./native/values.js";
import type { Vector, VectorLike } from "./native/values.js";
import { readPacket, writePacket } from "./packets.js";
import type { Surfaces } from "./surfaces.js";
import type { Body, World } from "./world.js";

/** How a character begins. */
export interface CharacterOptions {
  /** Those of a "surefoot-character" file. What they leave out keeps its default. */
  settings?: Settings;
  /** It also climbs, swims, slides, dashes and rides, as an `ActionCharacter` does in C++. */
  moves?: boolean;
  /** It shares this one's settings and moves, which is quicker and smaller. */
  like?: Character;
  /** What plays its footsteps. */
  surfaces?: Surfaces;
  /** Of the soles. The default is the origin. */
  position?: VectorLike;
  /** Against gravity. The default is +Y. */
  up?: VectorLike;
  /** The way it faces. The default is +Z. */
  forward?: VectorLike;
  /** Tells it from others, from 1 up. The default counts the world's characters. */
  key?: number;
}

/** What a ride or a warped move makes for. */
export interface Target {
  /** Where the soles are to be, in the space of the body or the partner, or else of the world. */
  position: VectorLike;
  /** The way to face, in the same space. */
  forward?: VectorLike;
  /** The body that it is on. */
  body?: Body;
  /** It goes with the `partner` of each tick's input. */
  onPartner?: boolean;
  /** For a warped move, the name of one of the clips in its settings. */
  clip?: string;
}

const optionKeys = ["settings", "moves", "like", "surfaces", "position", "up", "forward", "key"];
const place = lasting(api.Place);
const noPose = lasting(api.Pose);

function spawn(options: CharacterOptions, key: number): number {
  return Arena.with((arena) => {
    const start = arena.struct(api.CharacterStart);
    const { settings, like, position = [0, 0, 0], up = [0, 1, 0], forward = [0, 0, 1] } = options;
    if (like !== undefined && (settings !== undefined || options.moves !== undefined)) {
      throw new TypeError("a character that is like another takes no settings or moves");
    }
    Object.assign(start, { position, up, forward, key, hasMoves: options.moves ? 1 : 0 });
    start.like = like === undefined ? 0 : Handle.addressOf(like, "Character");
    if (settings !== undefined) {
      start.settings = arena.text(jsonOf(settings, "surefoot-character"), "settings");
    }
    return arena.result((out) => c.surefoot_character_spawn(start.at, out));
  });
}

/** A capsule that walks, with its abilities, contacts and feet. Times are in seconds. */
export class Character extends Handle {
  /** Tells it from the world's other characters. */
  readonly key: number;
  /** What plays its footsteps. */
  readonly surfaces: Surfaces | undefined;

  /** A character in `world`. */
  constructor(
    readonly world: World,
    options: CharacterOptions = {},
  ) {
    Handle.addressOf(world, "World");
    checkKeys(options, optionKeys, "a character");
    if (options.surfaces !== undefined) {
      Handle.addressOf(options.surfaces, "Surfaces");
    }
    const key = options.key ?? world.lastKey + 1;
    super("Character", spawn(options, key), c.surefoot_character_destroy);
    world.lastKey = Math.max(world.lastKey, key);
    this.key = key;
    this.surfaces = options.surfaces;
  }

  /** Simulates `dt`, which is at most 1, and gives what happened. */
  tick(input: Input, dt: number): readonly CharacterEvent[] {
    checkTime(dt);
    check(c.surefoot_character_tick(this.at, this.world.at, this.sink, writeInput(input), dt));
    return this.takeEvents();
  }

  /**
   * Once a frame, for a character with no Walker: makes its footsteps. `joints` has three numbers
   * for each joint, in model space, for feet whose settings give a `joint_index`. Without feet,
   * steps come at the pace of a person who moves as fast.
   */
  updateFeet(dt: number, joints?: ArrayLike<number>): readonly CharacterEvent[] {
    checkTime(dt);
    if (joints !== undefined && joints.length % 3 !== 0) {
      throw new RangeError("joints must be an array with three numbers for each joint");
    }
    const update = (pose: api.Pose) =>
      check(c.surefoot_character_update_feet(this.at, this.world.at, this.sink, pose.at, dt));
    if (joints === undefined) {
      update(noPose);
    } else {
      Arena.with((arena) => {
        const pose = arena.struct(api.Pose);
        pose.positions = arena.array("f32", joints, "joints");
        pose.jointCount = joints.length / 3;
        update(pose);
      });
    }
    return this.takeEvents();
  }

  /** Where its soles are. */
  get position(): Vector {
    check(c.surefoot_character_place(this.at, 1, place.at));
    return place.position;
  }

  /** Whether it stands on walkable ground. */
  get grounded(): boolean {
    check(c.surefoot_character_place(this.at, 1, place.at));
    return place.grounded !== 0;
  }

  /** Where to draw it. `blend` is 0 before its last tick, and 1 after it. */
  place(blend = 1): Place {
    check(c.surefoot_character_place(this.at, blend, place.at));
    return placeOf(place);
  }

  /** All that is known of it. That costs about as much as a tick. */
  info(): CharacterInfo {
    return infoOf(this.at);
  }

  /** Puts its soles at `position`, at rest. */
  teleport(position: VectorLike): void {
    place.position = position;
    check(c.surefoot_character_teleport(this.at, place.at + api.Place.offsets.position));
  }

  /** Where it will be while `input` is held, with collision. `times` must rise, up to 10. */
  trajectory(input: Input, times: readonly number[]): Place[] {
    return Arena.with((arena) => {
      const places = arena.structs(api.Place, times.length);
      places.forEach((each, i) => (each.time = times[i]));
      const [wish, out] = [writeInput(input), places[0]?.at ?? 0];
      check(c.surefoot_character_trajectory(this.at, this.world.at, wish, out, times.length));
      return places.map(placeOf);
    });
  }

  /** Swaps in other settings. Those with an error change nothing. */
  setSettings(settings: Settings): void {
    const json = jsonOf(settings, "surefoot-character");
    this.call(json, "settings", c.surefoot_character_set_settings);
  }

  /** Every field of its settings, as the text of a file that C++ loads too. */
  settingsJson(): string {
    return this.text(c.surefoot_character_settings);
  }

  /** Switches one of the states in its settings on or off. */
  switchState(state: string, on: boolean): void {
    this.call(state, "state", (at, name) => c.surefoot_character_switch_state(at, name, +on));
  }

  /** Whether a state is active, whatever switched it on. */
  isInState(state: string): boolean {
    return this.ask(state, "state", c.surefoot_character_is_in_state);
  }

  /** Whether an ability is active. */
  isDoing(ability: Ability): boolean {
    return this.ask(ability, "ability", c.surefoot_character_is_doing);
  }

  /** Asks the next tick to start an ability. "ride" and "warped_move" need a `target`. */
  start(ability: Ability, target?: Target): void {
    Arena.with((arena) => {
      const to = arena.struct(api.Target);
      if (target !== undefined) {
        checkKeys(target, ["position", "forward", "body", "onPartner", "clip"], "a target");
        to.position = target.position;
        to.forward = target.forward ?? [0, 0, 1];
        to.isOnPartner = target.onPartner ? 1 : 0;
        to.clip = idOf(target.clip, "clip");
      }
      if (target?.body !== undefined) {
        to.body = arena.bytes(8);
        heap.u64[to.body >>> 3] = target.body.id;
      }
      check(
        c.surefoot_character_start(this.at, arena.text(ability, "ability"), target ? to.at : 0),
      );
    });
  }

  /** Asks the next tick to stop an ability. */
  stop(ability: Ability): void {
    this.call(ability, "ability", c.surefoot_character_stop);
  }

  /** Has the next tick begin by ending whatever moves the character. */
  interrupt(): void {
    check(c.surefoot_character_interrupt(this.at));
  }

  /** Its exact state, as C++ packs it. With an earlier whole snapshot, only what differs. */
  snapshot(baseline?: Uint8Array): Uint8Array {
    return writePacket(baseline, (packet) => c.surefoot_character_pack(this.at, packet));
  }

  /** Goes to a snapshot. One that is damaged changes nothing. */
  restore(snapshot: Uint8Array, baseline?: Uint8Array): void {
    readPacket(snapshot, baseline, (packet) => check(c.surefoot_character_unpack(this.at, packet)));
  }

  /** Its state for a saved game, as JSON that later releases open. */
  save(): string {
    return this.text(c.surefoot_character_save_game);
  }

  /** Loads that. Text with an error changes nothing. */
  load(json: string): void {
    this.call(json, "json", c.surefoot_character_load_game);
  }

  /** Whether its ticks and its Walker keep debug lines. */
  keepLines(on: boolean): void {
    check(c.surefoot_character_keep_lines(this.at, +on));
  }

  /** The debug lines of its last tick and frame. */
  lines(): Line[] {
    return linesOf(this.at);
  }

  /** Frees it, and what its surfaces remember of it. */
  override dispose(): void {
    if (!this.disposed && this.surfaces?.disposed === false) {
      check(c.surefoot_surfaces_forget(this.surfaces.at, this.key));
    }
    super.dispose();
  }

  /** @internal */
  get sink(): number {
    return this.surfaces === undefined ? 0 : this.surfaces.at;
  }

  /** @internal */
  takeEvents(): readonly CharacterEvent[] {
    return takeEvents(this.at, this.world);
  }

  private call(text: string, name: string, call: (at: number, text: number) => number): void {
    Arena.with((arena) => check(call(this.at, arena.text(text, name))));
  }

  private ask(text: string, name: string, ask: (...addresses: number[]) => number): boolean {
    return (
      Arena.with((arena) => arena.result((out) => ask(this.at, arena.text(text, name), out))) > 0
    );
  }

  private text(get: (at: number, out: number) => number): string {
    return textAt(Arena.with((arena) => arena.result((out) => get(this.at, out))));
  }
}
