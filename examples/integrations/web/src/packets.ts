// Packets, to and from the module's memory.

import * as api from "./generated/api.js";
import { Arena, check, heap } from "./native/memory.js";

function packetIn(arena: Arena, baseline: Uint8Array | undefined): api.Packet {
  const packet = arena.struct(api.Packet);
  if (baseline !== undefined) {
    packet.baseline = arena.array("u8", baseline, "baseline");
    packet.baselineLength = baseline.length;
  }
  return packet;
}

export function writePacket(
  baseline: Uint8Array | undefined,
  write: (packet: number) => number,
): Uint8Array {
  return Arena.with((arena) => {
    const packet = packetIn(arena, baseline);
    packet.length = api.MAX_PACKET_BYTES;
    packet.bytes = arena.bytes(packet.length);
    check(write(packet.at));
    return heap.u8.slice(packet.bytes, packet.bytes + packet.length);
  });
}

export function readPacket<T>(
  bytes: Uint8Array,
  baseline: Uint8Array | undefined,
  read: (packet: number, arena: Arena) => T,
): T {
  return Arena.with((arena) => {
    const packet = packetIn(arena, baseline);
    packet.bytes = arena.array("u8", bytes, "a packet");
    packet.length = bytes.length;
    return read(packet.at, arena);
  });
}
