import * as api from "./generated/api.js";
import { Handle } from "./native/handle.js";
import { Arena, c, check, heap, lasting } from "./native/memory.js";
import { idOf, nameOf } from "./native/names.js";
import { checkKeys } from "./native/values.js";
import type { QuaternionLike, Vector, VectorLike } from "./native/values.js";

const kinds = ["static", "kinematic", "dynamic", "trigger"] as const;

/** What any body has. */
export interface BodyOptions {
  /** Where it is. The default is the origin. */
  position?: VectorLike;
  /** How it is turned. */
  rotation?: QuaternionLike;
  /** The default is "static". A "kinematic" one is a platform, and a "trigger" is not solid. */
  kind?: (typeof kinds)[number];
  /** What it is made of, such as "wood". */
  surface?: string;
  /** Its collision layer, from 0 to 31. */
  layer?: number;
}

/** A triangle mesh, which is hit from both sides. */
export interface MeshOptions extends BodyOptions {
  /** Three numbers for each vertex. */
  positions: ArrayLike<number>;
  /** Three for each triangle. Without them, the vertices are taken in threes. */
  indices?: ArrayLike<number>;
}

/** A solid, centred on its position. */
export interface SolidOptions extends BodyOptions {
  /** Of a box. For a capsule, y is from its middle to the centre of a cap. */
  halfSize?: VectorLike;
  /** Of a sphere or a capsule. */
  radius?: number;
}

/** What a ray or a sphere has met. */
export interface Hit {
  /** How far it went, in metres. */
  distance: number;
  /** On the body. */
  point: Vector;
  /** Away from the body. */
  normal: Vector;
  /** What was met. */
  body: Body | undefined;
  /** What that is made of. */
  surface: string | undefined;
}

const bodyKeys = ["position", "rotation", "kind", "surface", "layer"];
const place = lasting(api.Place);
const query = lasting(api.Query);
const hit = lasting(api.Hit);

/** A part of a world. */
export class Body {
  /** @internal */
  constructor(
    private readonly world: World,
    /** The same on each machine that adds and removes its bodies in the same order. */
    readonly id: bigint,
  ) {}

  /** Puts it somewhere else. A `dt` above 0 also gives it a velocity, until its next move. */
  move(position: VectorLike, rotation: QuaternionLike = [0, 0, 0, 1], dt = 0): void {
    place.position = position;
    place.rotation = rotation;
    const [to, turn] = [api.Place.offsets.position, api.Place.offsets.rotation];
    check(c.surefoot_world_move(this.world.at, this.id, place.at + to, place.at + turn, dt));
  }

  /** Takes it out of its world. */
  remove(): void {
    check(c.surefoot_world_remove(this.world.at, this.id));
    this.world.bodies.delete(this.id);
  }
}

/** What characters collide with. It answers queries, and simulates nothing. */
export class World extends Handle {
  /** @internal */
  readonly bodies = new Map<bigint, Body>();
  /** @internal The last key that was given to a character. */
  lastKey = 0;

  /** An empty world. */
  constructor() {
    const at = Arena.with((arena) => arena.result((out) => c.surefoot_world_create(0, out)));
    super("World", at, c.surefoot_world_destroy);
  }

  /** Adds a triangle mesh. */
  addMesh(options: MeshOptions): Body {
    checkKeys(options, [...bodyKeys, "positions", "indices"], "a mesh");
    return Arena.with((arena) => {
      const mesh = arena.struct(api.MeshInfo);
      mesh.positions = arena.array("f32", options.positions, "positions");
      const count = options.positions.length / 3;
      const indices = options.indices ?? Uint32Array.from({ length: count }, (_, i) => i);
      mesh.triangles = arena.array("u32", indices, "indices");
      if (options.positions.length % 3 !== 0 || indices.length % 3 !== 0) {
        throw new RangeError("positions and indices must each come in threes");
      }
      if (!Array.prototype.every.call(indices, (index) => index >>> 0 === index && index < count)) {
        throw new RangeError(`indices must be whole numbers below ${count}, the count of vertices`);
      }
      mesh.vertexCount = count;
      mesh.triangleCount = indices.length / 3;
      return this.add(arena, mesh, options, c.surefoot_world_add_mesh);
    });
  }

  /** Adds a box, a sphere or a capsule. Water must be such a solid. */
  addSolid(options: SolidOptions): Body {
    checkKeys(options, [...bodyKeys, "halfSize", "radius"], "a solid");
    return Arena.with((arena) => {
      const solid = arena.struct(api.SolidInfo);
      solid.halfSize = options.halfSize ?? [0, 0, 0];
      solid.radius = options.radius ?? 0;
      return this.add(arena, solid, options, c.surefoot_world_add_solid);
    });
  }

  /** The first hit of a ray, or with a `radius` of a sphere. It passes through triggers. */
  cast(origin: VectorLike, direction: VectorLike, distance: number, radius = 0): Hit | undefined {
    query.layers = -1;
    query.origin = origin;
    query.direction = direction;
    query.distance = distance;
    query.radius = radius;
    if (!check(c.surefoot_world_cast(this.at, query.at, hit.at))) {
      return undefined;
    }
    const [body, surface] = [this.bodies.get(hit.body), nameOf(hit.surface)];
    return { distance: hit.distance, point: hit.point, normal: hit.normal, body, surface };
  }

  private add(
    arena: Arena,
    info: api.MeshInfo | api.SolidInfo,
    options: BodyOptions,
    add: (world: number, info: number, out: number) => number,
  ): Body {
    info.kind = kinds.indexOf(options.kind ?? "static");
    if (info.kind < 0) {
      throw new RangeError(`kind must be one of ${kinds.join(", ")}`);
    }
    info.surface = idOf(options.surface, "surface");
    info.layer = options.layer ?? 0;
    info.position = options.position ?? [0, 0, 0];
    info.rotation = options.rotation ?? [0, 0, 0, 1];
    const out = arena.bytes(8);
    check(add(this.at, info.at, out));
    const body = new Body(this, heap.u64[out >>> 3]);
    this.bodies.set(body.id, body);
    return body;
  }
}
