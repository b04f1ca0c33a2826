// The course's materials. Surefoot takes each one's name for its surface.

import * as THREE from "three";

/** Gives the brightness at a place from 0 to 1 each way, in a square of 2 m. */
type Pattern = (u: number, v: number) => number;

const noise = (a: number, b: number) => Math.abs((Math.sin(a * 127.1 + b * 311.7) * 43758.5) % 1);
const grain: Pattern = (u, v) => 0.9 + 0.1 * noise(u * 999, v * 999);

function slabs(across: number, along: number, contrast: number): Pattern {
  return (u, v) => {
    const row = Math.floor(v * along);
    const x = u * across + (across < along ? noise(row, 1) : 0);
    const isSeam = (x % 1) / across < 0.006 || ((v * along) % 1) / along < 0.006;
    const shade = 1 - contrast * noise(Math.floor(x) % across, row);
    return isSeam ? 0.68 : shade * (0.7 + 0.3 * grain(u, v));
  };
}

function materialOf(name: string, color: number, pattern: Pattern, roughness = 0.9) {
  const side = 256;
  const pixels = new Uint8Array(4 * side * side).fill(255);
  for (let i = 0; i < side * side; ++i) {
    pixels.fill(255 * pattern((i % side) / side, Math.floor(i / side) / side), 4 * i, 4 * i + 3);
  }
  const map = Object.assign(new THREE.DataTexture(pixels, side, side), {
    wrapS: THREE.RepeatWrapping,
    wrapT: THREE.RepeatWrapping,
    magFilter: THREE.LinearFilter,
    minFilter: THREE.LinearMipmapLinearFilter,
    colorSpace: THREE.SRGBColorSpace,
    generateMipmaps: true,
    anisotropy: 8,
    needsUpdate: true,
  });
  return new THREE.MeshStandardMaterial({ name, color, map, roughness });
}

export const materials = {
  paving: materialOf("stone", 0x9ba3ad, slabs(2, 2, 0.08)),
  stone: materialOf("stone", 0xe2dbcd, slabs(2, 2, 0.06)),
  wall: materialOf("stone", 0x3f8fa0, slabs(2, 4, 0.1)),
  wood: materialOf("wood", 0xc48c55, slabs(1, 10, 0.2)),
  metal: materialOf("metal", 0x6d7886, slabs(4, 4, 0.1), 0.4),
  ice: materialOf("ice", 0x8fd6f5, slabs(1, 1, 0), 0.1),
  snow: materialOf("snow", 0xffffff, grain),
  sand: materialOf("sand", 0xefcd8e, grain),
  grass: materialOf("grass", 0x72b04c, grain),
  yellow: materialOf("metal", 0xf7bb36, grain, 0.5),
  water: new THREE.MeshStandardMaterial({
    name: "water",
    color: 0x2b8fd0,
    roughness: 0.1,
    transparent: true,
    opacity: 0.55,
  }),
};

/** Lays the patterns on by metres, so that they are the same size on every face. */
export function withMetricUvs<T extends THREE.BufferGeometry>(geometry: T): T {
  const { position, normal, uv } = geometry.attributes;
  for (let i = 0; i < position.count; ++i) {
    const [x, y, z] = [position.getX(i) / 2, position.getY(i) / 2, position.getZ(i) / 2];
    const isFloor = Math.abs(normal.getY(i)) > 0.5;
    uv.setXY(i, isFloor || Math.abs(normal.getX(i)) > 0.5 ? z : x, isFloor ? x : y);
  }
  return geometry;
}
