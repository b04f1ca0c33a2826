// Prints and puffs of dust.

import * as THREE from "three";

import type { Effect } from "../index.js";

/** The colour and the opacity of each prefab. */
const looks: Record<string, [number, number]> = {
  scuff: [0x20201c, 0.2],
  print: [0x4a3416, 0.45],
  snow_print: [0x5a7cae, 0.6],
  wet_print: [0x10202e, 0.55],
  dust: [0xd9c49c, 0.6],
  powder: [0xffffff, 0.8],
  splash: [0xcfe9ff, 0.8],
};

/** White, with the opacity that `cover` gives for x and y from -1 to 1. */
function textureOf(cover: (x: number, y: number) => number): THREE.DataTexture {
  const side = 64;
  const pixels = new Uint8Array(4 * side * side).fill(255);
  for (let i = 0; i < side * side; ++i) {
    const [x, y] = [i % side, Math.floor(i / side)].map((at) => (2 * at + 1) / side - 1);
    pixels[4 * i + 3] = 255 * THREE.MathUtils.clamp(cover(x, y), 0, 1);
  }
  const texture = new THREE.DataTexture(pixels, side, side);
  texture.magFilter = texture.minFilter = THREE.LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

function shoe(x: number, y: number): number {
  const ball = Math.hypot((x + 0.08) / 0.85, (y + 0.35) / 0.6);
  const heel = Math.hypot(x / 0.65, (y - 0.64) / 0.32);
  return 6 * (1 - Math.min(ball, heel));
}

export class Marks {
  readonly object = new THREE.Group();
  private readonly sole = new THREE.PlaneGeometry(0.12, 0.29).rotateX(-Math.PI / 2);
  private readonly shoe = textureOf(shoe);
  private readonly cloud = textureOf((x, y) => 1 - Math.hypot(x, y));
  private readonly prints = new Map<bigint, THREE.Mesh<THREE.BufferGeometry, THREE.Material>>();
  private readonly puffs = new Map<bigint, { sprite: THREE.Sprite; age: number; most: number }>();

  show(effect: Effect): void {
    const [color, opacity] = Object.hasOwn(looks, effect.name) ? looks[effect.name] : looks.print;
    if (effect.kind === "decal") {
      const material = new THREE.MeshLambertMaterial({ color, map: this.shoe, transparent: true });
      Object.assign(material, { depthWrite: false, polygonOffset: true, polygonOffsetFactor: -2 });
      const mesh = Object.assign(new THREE.Mesh(this.sole, material), { name: effect.name });
      this.prints.set(effect.handle, mesh);
      this.object.add(mesh);
    } else if (effect.kind === "spawn") {
      const material = new THREE.SpriteMaterial({ color, map: this.cloud, depthWrite: false });
      const sprite = Object.assign(new THREE.Sprite(material), { name: effect.name });
      sprite.position.copy(effect.position);
      this.puffs.set(effect.handle, { sprite, age: 0, most: opacity });
      this.object.add(sprite);
    } else if (effect.kind === "despawn") {
      this.puffs.get(effect.handle)?.sprite.removeFromParent().material.dispose();
      this.puffs.delete(effect.handle);
    } else if (effect.kind === "decal_remove") {
      this.prints.get(effect.handle)?.removeFromParent().material.dispose();
      this.prints.delete(effect.handle);
    }
    const print = effect.kind.startsWith("decal") ? this.prints.get(effect.handle) : undefined;
    if (print !== undefined) {
      print.position.copy(effect.position);
      print.quaternion.copy(effect.rotation);
      print.translateY(0.002);
      print.scale.set(effect.mirrored ? -effect.scale : effect.scale, 1, effect.scale);
      print.material.opacity = opacity * effect.opacity;
    }
  }

  /** The puffs rise, grow and thin out. */
  update(dt: number): void {
    for (const puff of this.puffs.values()) {
      puff.age += dt;
      puff.sprite.position.y += 0.25 * dt;
      puff.sprite.scale.setScalar(0.15 + 0.5 * Math.sqrt(puff.age));
      puff.sprite.material.opacity = puff.most * Math.max(1 - puff.age, 0) ** 2;
    }
  }

  dispose(): void {
    this.prints.forEach((print) => print.material.dispose());
    this.puffs.forEach((puff) => puff.sprite.material.dispose());
    [this.sole, this.shoe, this.cloud].forEach((each) => each.dispose());
    this.object.clear();
  }
}
