import type { Character } from "./character.js";
import type { Crowd } from "./crowd.js";
import * as api from "./generated/api.js";
import { Handle } from "./native/handle.js";
import { Arena, c, check, heap, lasting } from "./native/memory.js";
import { checkKeys } from "./native/values.js";
import type { VectorLike } from "./native/values.js";

/** What a player or an AI asks of a character in one tick. Directions are in world space. */
export interface Input {
  /** The stick. Length 1 is top speed. */
  move?: VectorLike;
  /** The way to turn. Without it, the character turns towards `move`. */
  face?: VectorLike;
  /** Whether the button is held. So are the next four. */
  jump?: boolean;
  crouch?: boolean;
  sprint?: boolean;
  dash?: boolean;
  prone?: boolean;
  /** A knock: a change of velocity, in m/s. */
  impulse?: VectorLike;
  /** A new up direction. */
  up?: VectorLike;
  /** Above 0, it leaves the ground at this upward speed, in m/s. */
  launchSpeed?: number;
  /** The character's own time, for slow motion. At 0 it stands frozen. */
  timeScale?: number;
  /** The other characters, to collide with. */
  crowd?: Crowd;
  /** Whom it rides or makes for. Tick that one first. */
  partner?: Character;
  /** What the animation moves it by in this tick. With `leaps`, that decides its height too. */
  rootMotion?: { displacement: VectorLike; turnDegrees?: number; leaps?: boolean };
  /** Where the pelvis of your ragdoll is, while the ability "ragdoll" is active. */
  ragdoll?: { pelvis: VectorLike; velocity: VectorLike; spine: VectorLike; front: VectorLike };
}

const keys = [
  "move",
  "face",
  "jump",
  "crouch",
  "sprint",
  "dash",
  "prone",
  "impulse",
  "up",
  "launchSpeed",
  "timeScale",
  "crowd",
  "partner",
  "rootMotion",
  "ragdoll",
];

/** In C a time scale of 0 stands for 1. This one is too small for any time to pass. */
const frozen = 1e-30;

const shared = lasting(api.Input);
const sharedMotion = lasting(api.RootMotion);
const sharedRagdoll = lasting(api.Ragdoll);

/** @internal Fills `to`, and gives its address. Without an arena, it lasts until the next call. */
export function writeInput(input: Input, to = shared, arena?: Arena): number {
  checkKeys(input, keys, "an input");
  to.reset().buttons =
    (input.jump ? api.JUMP : 0) |
    (input.crouch ? api.CROUCH : 0) |
    (input.sprint ? api.SPRINT : 0) |
    (input.dash ? api.DASH : 0) |
    (input.prone ? api.PRONE : 0);
  if (input.move != null) to.move = input.move;
  if (input.face != null) to.face = input.face;
  if (input.impulse != null) to.impulse = input.impulse;
  if (input.up != null) to.up = input.up;
  if (input.crowd != null) to.crowd = Handle.addressOf(input.crowd, "Crowd");
  if (input.partner != null) to.partner = Handle.addressOf(input.partner, "Character");
  to.launchSpeed = input.launchSpeed ?? 0;
  to.timeScale = input.timeScale === 0 ? frozen : (input.timeScale ?? 1);
  if (input.rootMotion != null) {
    checkKeys(input.rootMotion, ["displacement", "turnDegrees", "leaps"], "rootMotion");
    const motion = arena?.struct(api.RootMotion) ?? sharedMotion;
    motion.displacement = input.rootMotion.displacement;
    motion.turnDegrees = input.rootMotion.turnDegrees ?? 0;
    motion.leaps = input.rootMotion.leaps ? 1 : 0;
    to.rootMotion = motion.at;
  }
  if (input.ragdoll != null) {
    checkKeys(input.ragdoll, ["pelvis", "velocity", "spine", "front"], "ragdoll");
    const { pelvis, velocity, spine, front } = input.ragdoll;
    const ragdoll = arena?.struct(api.Ragdoll) ?? sharedRagdoll;
    to.ragdoll = Object.assign(ragdoll, { pelvis, velocity, spine, front }).at;
  }
  return to.at;
}

/** The stick, the facing and the buttons in 8 bytes, as C++ packs them. */
export function packInput(input: Input): Uint8Array {
  return Arena.with((arena) => {
    const bytes = arena.bytes(api.INPUT_BYTES);
    check(c.surefoot_input_pack(writeInput(input), bytes));
    return heap.u8.slice(bytes, bytes + api.INPUT_BYTES);
  });
}

/** Reads those bytes. The client must simulate what this gives too, and not what it packed. */
export function unpackInput(bytes: Uint8Array): Input {
  return Arena.with((arena) => {
    const input = arena.struct(api.Input);
    check(c.surefoot_input_unpack(input.at, arena.array("u8", bytes, "bytes"), bytes.length));
    const holds = (button: number) => (input.buttons & button) !== 0;
    return {
      move: input.move,
      face: input.face,
      jump: holds(api.JUMP),
      crouch: holds(api.CROUCH),
      sprint: holds(api.SPRINT),
      dash: holds(api.DASH),
      prone: holds(api.PRONE),
    };
  });
}
