// The WebAssembly module, its memory and its errors.

import { SurefootError } from "../error.js";
import type { Functions } from "../generated/api.js";
import packed from "../generated/module.js";

interface Module extends Functions {
  memory: WebAssembly.Memory;
  malloc: (bytes: number) => number;
  free: (at: number) => void;
  mallinfo: (out: number) => void;
  _initialize: () => void;
}

function viewsOf(buffer: ArrayBuffer) {
  return {
    u8: new Uint8Array(buffer),
    i32: new Int32Array(buffer),
    u32: new Uint32Array(buffer),
    u64: new BigUint64Array(buffer),
    f32: new Float32Array(buffer),
    f64: new Float64Array(buffer),
  };
}

/** Views of the memory. They are replaced when it grows, so keep none across a call. */
export let heap = viewsOf(new ArrayBuffer(0));

async function instantiate(): Promise<Module> {
  const zipped = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([zipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  const compiled = await WebAssembly.compile(await new Response(stream).arrayBuffer());
  // The C++ runtime asks for files and an environment, and Surefoot uses neither.
  const system = WebAssembly.Module.imports(compiled).map(({ name }) => [name, () => 0]);
  const instance = await WebAssembly.instantiate(compiled, {
    wasi_snapshot_preview1: Object.fromEntries(system),
    env: { emscripten_notify_memory_growth: () => (heap = viewsOf(module.memory.buffer)) },
  });
  const module = instance.exports as unknown as Module;
  heap = viewsOf(module.memory.buffer);
  module._initialize();
  return module;
}

/** The C API. */
export const c = await instantiate();

export function textAt(at: number): string {
  return new TextDecoder().decode(heap.u8.subarray(at, heap.u8.indexOf(0, at)));
}

/** Throws for a failure. Returns false for "empty", and true for success. */
export function check(status: number): boolean {
  if (status > 1) {
    throw new SurefootError(textAt(c.surefoot_last_error()).replace(/^surefoot_\w+: /, ""));
  }
  return status === 0;
}

function allocate(bytes: number): number {
  const at = bytes < 2 ** 31 ? c.malloc(Math.max(bytes, 8)) : 0;
  if (at === 0) {
    throw new SurefootError(`there is no memory left for ${bytes} bytes`);
  }
  return at;
}

/** A C struct in the module's memory. */
export class Struct {
  constructor(
    public at: number,
    private readonly room: number,
  ) {}

  /** Zeroes it, and sets its `size`. */
  reset(): this {
    heap.u32.fill(0, this.at >>> 2, (this.at + this.room) >>> 2);
    heap.u32[this.at >>> 2] = this.room;
    return this;
  }
}

interface StructType<T> {
  new (at: number, room: number): T;
  bytes: number;
}

/** A struct that is never freed, for the calls of each frame. */
export function lasting<T extends Struct>(type: StructType<T>): T {
  return new type(allocate(type.bytes), type.bytes).reset();
}

/** Room for the arguments of one call. */
export class Arena {
  private readonly blocks: number[] = [];

  /** Calls `work`, and then frees all that it has taken. */
  static with<T>(work: (arena: Arena) => T): T {
    const arena = new Arena();
    try {
      return work(arena);
    } finally {
      arena.blocks.forEach((at) => c.free(at));
    }
  }

  bytes(count: number): number {
    const at = allocate(count);
    this.blocks.push(at);
    return at;
  }

  struct<T extends Struct>(type: StructType<T>): T {
    return this.structs(type, 1)[0];
  }

  structs<T extends Struct>(type: StructType<T>, count: number): T[] {
    const at = this.bytes(type.bytes * count);
    return Array.from({ length: count }, (_, i) =>
      new type(at + i * type.bytes, type.bytes).reset(),
    );
  }

  array(view: "u8" | "i32" | "u32" | "f32" | "f64", items: ArrayLike<number>, name: string) {
    if (!Array.isArray(items) && !(ArrayBuffer.isView(items) && "length" in items)) {
      throw new TypeError(`${name} must be an array or a typed array`);
    }
    const size = heap[view].BYTES_PER_ELEMENT;
    const at = this.bytes(items.length * size);
    heap[view].set(items, at / size);
    return at;
  }

  text(text: string, name: string): number {
    if (typeof text !== "string") {
      throw new TypeError(`${name} must be a string, and is of type ${typeof text}`);
    }
    if (text.includes("\0")) {
      throw new TypeError(`${name} holds a zero character`);
    }
    return this.array("u8", new TextEncoder().encode(`${text}\0`), name);
  }

  /** Calls a C function whose last argument points at its result of 32 bits. */
  result(call: (out: number) => number): number {
    const out = this.bytes(4);
    check(call(out));
    return heap.u32[out >>> 2];
  }
}
