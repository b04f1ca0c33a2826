// Vectors and rotations, to and from the module's memory.

/** A point or a direction. Points are in metres. */
export interface Vector {
  x: number;
  y: number;
  z: number;
}

/** A rotation. */
export interface Quaternion extends Vector {
  w: number;
}

/** `{x, y, z}`, such as a `THREE.Vector3`, or `[x, y, z]`. */
export type VectorLike = Readonly<Vector> | readonly number[];

/** `{x, y, z, w}`, such as a `THREE.Quaternion`, or `[x, y, z, w]`. */
export type QuaternionLike = Readonly<Quaternion> | readonly number[];

type Numbers = Float32Array | Float64Array;

export function readVector(from: Numbers, at: number): Vector {
  return { x: from[at], y: from[at + 1], z: from[at + 2] };
}

export function readQuaternion(from: Numbers, at: number): Quaternion {
  return { x: from[at], y: from[at + 1], z: from[at + 2], w: from[at + 3] };
}

export function writeVector(to: Numbers, at: number, value: VectorLike, name: string): void {
  const isList = Array.isArray(value) || ArrayBuffer.isView(value);
  const list = value as readonly number[];
  const parts = value as Vector | undefined;
  const x = isList ? list[0] : parts?.x;
  const y = isList ? list[1] : parts?.y;
  const z = isList ? list[2] : parts?.z;
  if (typeof x !== "number" || typeof y !== "number" || typeof z !== "number") {
    throw new TypeError(`${name} must be {x, y, z} or [x, y, z]`);
  }
  to[at] = x;
  to[at + 1] = y;
  to[at + 2] = z;
}

export function writeQuaternion(
  to: Numbers,
  at: number,
  value: QuaternionLike,
  name: string,
): void {
  const w = (value as Quaternion | undefined)?.w ?? (value as readonly number[] | undefined)?.[3];
  if (typeof w !== "number") {
    throw new TypeError(`${name} must be {x, y, z, w} or [x, y, z, w]`);
  }
  writeVector(to, at, value, name);
  to[at + 3] = w;
}

/** Refuses what would be rounded or wrapped on its way into 32 bits. */
export function whole(value: number, name: string): number {
  if (!Number.isInteger(value) || value < -(2 ** 31) || value >= 2 ** 32) {
    throw new TypeError(`${name} must be a whole number of 32 bits`);
  }
  return value;
}

/** Refuses a key that is not among the `known`, since that is most often a typing mistake. */
export function checkKeys(options: object, known: readonly string[], name: string): void {
  if (typeof options !== "object" || options === null) {
    throw new TypeError(`${name} must be an object`);
  }
  for (const key in options) {
    if (!known.includes(key)) {
      throw new TypeError(`${name} has no field "${key}". It has ${known.join(", ")}`);
    }
  }
}

/** Refuses a time step that would be cut short, before anything has changed. */
export function checkTime(dt: number): void {
  if (typeof dt !== "number" || !(dt >= 0 && dt <= 1)) {
    throw new RangeError(`dt must be from 0 to 1 second, and is ${dt}`);
  }
}
