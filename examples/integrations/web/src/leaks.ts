import { Arena, c, heap } from "./native/memory.js";

/** How many bytes all that has not been disposed of takes, for finding leaks. */
export function usedBytes(): number {
  const inUse = 7; // the place of uordblks in a struct mallinfo
  return Arena.with((arena) => {
    const info = arena.bytes(64);
    c.mallinfo(info);
    return heap.u32[info / 4 + inUse];
  });
}
