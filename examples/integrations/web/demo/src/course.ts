// The playground's course, as plain three.js meshes. Surefoot needs nothing else.

import * as THREE from "three";

import { materials, withMetricUvs } from "./materials.js";

const { paving, stone, wall, wood, metal, ice, snow, sand, grass, yellow, water } = materials;
const deck = 1.44;
/** The stations for the moves stand along X at this Z. */
const lane = -15.5;

/** Where to try things: the soles' place, and the way to face along X. */
export const places = {
  Stairs: [6.4, 0.2, -6.5, -1],
  Surfaces: [-13, 0, 0, 1],
  Hill: [12, 0, 0, 1],
  Climbing: [-26, 0, lane, 1],
  Ladder: [-6, 0, lane, 1],
  Pool: [0.5, 0, lane, 1],
  Slide: [10.2, 0, lane, 1],
};

export class Course extends THREE.Group {
  private readonly lift = this.block([-1.2, -0.2, -1.2], [1.2, 0, 1.2], yellow);
  private readonly turntable = this.mesh(new THREE.CylinderGeometry(2, 2, 0.16, 48), wood);
  private time = 0;

  constructor() {
    super();
    this.block([-200, -1, -200], [200, 0, 200], paving).castShadow = false;
    [wood, metal, ice, snow, sand].forEach((material, i) =>
      this.block([4 * i - 12, -0.5, -2.5], [4 * i - 8, 0.05, 2.5], material),
    );
    this.mesh(new THREE.CylinderGeometry(1.5, 1.5, 0.01, 40), water).position.set(10.2, 0.005, 0);
    this.addHill();
    this.addDeck();
    this.addStations();
    this.turntable.position.set(9.2, 0.08, -6.5);
    this.advance(0);
  }

  /** Moves the platforms. */
  advance(dt: number): void {
    this.time += dt;
    const wave = THREE.MathUtils.clamp(0.5 - 0.65 * Math.cos((this.time * Math.PI) / 4), 0, 1);
    this.lift.position.set(-1, deck + 2 * wave, -10.2);
    this.turntable.rotation.y = (this.time * Math.PI) / 6;
  }

  private mesh(geometry: THREE.BufferGeometry, material: THREE.Material): THREE.Mesh {
    const mesh = new THREE.Mesh(withMetricUvs(geometry), material);
    mesh.castShadow = !material.transparent;
    mesh.receiveShadow = true;
    this.add(mesh);
    return mesh;
  }

  private block(low: number[], high: number[], material: THREE.Material): THREE.Mesh {
    const size = low.map((from, i) => high[i] - from);
    const [x, y, z] = low.map((from, i) => from + size[i] / 2);
    return this.mesh(new THREE.BoxGeometry(...size).translate(x, y, z), material);
  }

  private addHill(): void {
    const ground = new THREE.PlaneGeometry(10, 10, 32, 32).rotateX(-Math.PI / 2);
    const { position } = ground.attributes;
    for (let i = 0; i < position.count; ++i) {
      const [u, v] = [position.getX(i) / 10 + 0.5, position.getZ(i) / 10 + 0.5];
      const mound = (Math.sin(Math.PI * u) * Math.sin(Math.PI * v)) ** 2;
      position.setY(i, 0.01 + 1.1 * mound * (1 + 0.3 * Math.sin(9 * u) * Math.cos(8 * v)));
    }
    ground.computeVertexNormals();
    this.mesh(ground, grass).position.x = 19;
  }

  private addDeck(): void {
    this.block([-4, 0, -9], [2, deck, -5], stone);
    for (let step = 1; step < 8; ++step) {
      this.block([1.6 + 0.4 * step, 0, -8], [2 + 0.4 * step, deck - 0.18 * step, -5], stone);
    }
    // The second ramp is too steep to climb.
    for (const [z, degrees, half, material] of [
      [-6.25, 18, 1.24, wood],
      [-8.25, 55, 0.74, metal],
    ] as const) {
      const angle = THREE.MathUtils.degToRad(degrees);
      const ramp = this.block([-deck / Math.sin(angle) - 0.2, -0.2, -half], [0, 0, half], material);
      ramp.position.set(-4, deck, z);
      ramp.rotation.z = angle;
    }
    this.block([-6, 0, -12.5], [-2.2, deck + 2, -9], wall);
    this.block([-14.5, 0, -12.5], [-14, 2.6, -3], wall);
    this.block([-14, 0, -12.5], [-6, 2.6, -12], wall);
    for (const [x, z, half, turn] of [
      [-2.5, -3.9, 0.4, 0.35],
      [-1.4, -4.2, 0.3, -0.17],
    ]) {
      const crate = this.block([-half, 0, -half], [half, 2 * half, half], wood);
      crate.position.set(x, 0, z);
      crate.rotation.y = turn;
    }
    for (const x of [-2.2, 0.2]) {
      this.block([x - 0.08, 0, -11.56], [x + 0.08, deck + 2.6, -11.4], metal);
    }
  }

  /** On a face that looks towards -X. */
  private addLadder(x: number, height: number): void {
    const volume = this.block([x - 0.2, 0, lane - 0.4], [x, height, lane + 0.4], metal);
    Object.assign(volume, { visible: false, userData: { role: "ladder" } });
    const bars = [-0.33, 0.28].map((z) =>
      this.block([x - 0.08, 0, lane + z], [x, height, lane + z + 0.05], yellow),
    );
    for (let y = 0.3; y < height; y += 0.3) {
      bars.push(this.block([x - 0.06, y, lane - 0.3], [x - 0.02, y + 0.04, lane + 0.3], yellow));
    }
    bars.forEach((bar) => (bar.userData.collides = false));
  }

  private addStations(): void {
    const across = (from: number, to: number, top: number, material: THREE.Material, bottom = 0) =>
      this.block([from, bottom, lane - 1.5], [to, top, lane + 1.5], material);
    const beside = (from: number, to: number, top: number, material: THREE.Material) =>
      [-1.8, 1.5].forEach((z) =>
        this.block([from, 0, lane + z], [to, top, lane + z + 0.3], material),
      );
    across(-23, -22.7, 1, wood); // to vault
    across(-20, -18, 1.5, wood); // to mantle
    across(-15, -13, 2.8, wall); // to hang from
    across(-10.5, -10, 5, wall); // two walls to jump between
    across(-7.5, -7, 5, wall);
    across(-3, -1, 4, wall);
    this.addLadder(-3, 4);
    across(2.5, 3.5, 1.9, stone); // a pool
    across(8.5, 9.5, 1.9, stone);
    beside(2.5, 9.5, 1.9, stone);
    across(3.5, 8.5, 1.75, water).userData.role = "water";
    this.addLadder(2.5, 1.9);
    across(14, 15, 2.2, wood, 1.15); // to slide under
    beside(14, 15, 2.2, wood);
    across(17, 18.5, 0.25, metal); // a gap to dash over
    across(21, 23, 0.25, metal);
    for (const top of [0.8, 2.4]) {
      across(24, 26, top, yellow, top - 0.08).userData.role = "one_way";
    }
  }
}
