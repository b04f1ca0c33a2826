import * as api from "./generated/api.js";
import { Handle } from "./native/handle.js";
import { Arena, c, check, heap, textAt } from "./native/memory.js";

/** A skeleton. A matrix is 16 numbers, column by column, from a joint's space to the model's. */
export interface RigOptions {
  /** One for each joint, and no two alike. */
  names: readonly string[];
  /** For each joint, an earlier one or -1. */
  parents: ArrayLike<number>;
  /** A matrix for each joint, in metres and with Y up. */
  rest: ArrayLike<number>;
}

/** How many numbers a joint's transform is: a translation, a rotation and a scale. */
export const jointSize = 10;

function checkLength(items: ArrayLike<unknown>, length: number, name: string): void {
  if (items.length !== length) {
    throw new RangeError(`${name} must have ${length} numbers, and has ${items.length}`);
  }
}

/** A skeleton with its skin and clips, from which a Figure is made. */
export class Rig extends Handle {
  /** How many joints it has. */
  readonly jointCount: number;

  /** A rig with no skin and no clips. */
  constructor({ names, parents, rest }: RigOptions) {
    checkLength(parents, names.length, "parents");
    checkLength(rest, 16 * names.length, "rest");
    const at = Arena.with((arena) => {
      const info = Object.assign(arena.struct(api.RigInfo), {
        jointCount: names.length,
        names: arena.array(
          "u32",
          names.map((name) => arena.text(name, "a name")),
          "names",
        ),
        parents: arena.array("i32", parents, "parents"),
        rest: arena.array("f32", rest, "rest"),
        metresPerUnit: 1,
        upAxis: 1,
      });
      return arena.result((out) => c.surefoot_rig_create(info.at, out));
    });
    super("Rig", at, c.surefoot_rig_destroy);
    this.jointCount = names.length;
  }

  /** Adds skin at rest. Each vertex has three `positions`, four `joints` and four `weights`. */
  addSkin(positions: ArrayLike<number>, joints: ArrayLike<number>, weights: ArrayLike<number>) {
    const vertexCount = Math.ceil(positions.length / 3);
    checkLength(positions, 3 * vertexCount, "positions");
    checkLength(joints, 4 * vertexCount, "joints");
    checkLength(weights, 4 * vertexCount, "weights");
    Arena.with((arena) => {
      const skin = Object.assign(arena.struct(api.SkinInfo), {
        vertexCount,
        positions: arena.array("f32", positions, "positions"),
        joints: arena.array("i32", joints, "joints"),
        weights: arena.array("f32", weights, "weights"),
      });
      check(c.surefoot_rig_add_skin(this.at, skin.at));
    });
  }

  /** Adds a clip. For each frame in turn, `poses` has a matrix for each joint. */
  addClip(name: string, frameRate: number, poses: ArrayLike<number>): void {
    const frameCount = Math.ceil(poses.length / (16 * this.jointCount));
    checkLength(poses, 16 * this.jointCount * frameCount, "poses");
    Arena.with((arena) => {
      const clip = Object.assign(arena.struct(api.ClipInfo), {
        frameCount,
        frameRate,
        name: arena.text(name, "name"),
        poses: arena.array("f32", poses, "poses"),
      });
      check(c.surefoot_rig_add_clip(this.at, clip.at));
    });
  }
}

/** One of a figure's clips. */
export interface FigureClip {
  /** That of the rig's clip which it was made from. */
  name: string;
  /** In seconds. */
  duration: number;
  /** The speed at which its planted feet stand still, in m/s, or 0. */
  speed: number;
}

/** A rig that is ready to walk: its steps are baked, its legs found, and its clips picked. */
export class Figure extends Handle {
  /** Its cycles, with the walk first, and then its clips for the moves. */
  readonly clips: readonly FigureClip[];
  /** How many joints its rig has. */
  readonly jointCount: number;
  /** How many of its feet are placed. */
  readonly legCount: number;
  /** From its soles to its top, in metres. */
  readonly height: number;
  /** Draw the rig at this scale. */
  readonly scale: number;
  /** What was doubtful or passed over. */
  readonly warnings: readonly string[];

  /** Without a `height`, it keeps its size unless that is far from a person's. */
  constructor(rig: Rig, height?: number) {
    const source = Handle.addressOf(rig, "Rig");
    const at = Arena.with((arena) =>
      arena.result((out) => c.surefoot_figure_create(source, height ?? 0, out)),
    );
    super("Figure", at, c.surefoot_figure_destroy);
    const made = Arena.with((arena) => {
      const [info, clip] = [arena.struct(api.FigureInfo), arena.struct(api.FigureClip)];
      check(c.surefoot_figure_get(at, info.at));
      const clips = Array.from({ length: info.clipCount }, (_, i) => {
        check(c.surefoot_figure_clip(at, i, clip.at));
        return { name: textAt(clip.name), duration: clip.duration, speed: clip.speed };
      });
      const { legCount, scale } = info;
      return { clips, legCount, scale, height: info.height, warnings: textAt(info.warnings) };
    });
    this.clips = made.clips;
    this.jointCount = rig.jointCount;
    this.legCount = made.legCount;
    this.height = made.height;
    this.scale = made.scale;
    this.warnings = made.warnings.split("\n").filter(Boolean);
  }

  /** Each joint's transform in its parent's space, at a time of one of `clips`. */
  sample(clip: number, time: number): Float32Array {
    return Arena.with((arena) => {
      const count = jointSize * this.jointCount;
      const out = arena.bytes(4 * count);
      check(c.surefoot_figure_sample(this.at, clip, time, out, this.jointCount));
      return heap.f32.slice(out / 4, out / 4 + count);
    });
  }
}
