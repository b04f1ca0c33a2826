// A hundred characters on one level, in Surefoot and in Rapier's controller, taking turns.

import RAPIER from "@dimforge/rapier3d-compat";
import * as THREE from "three";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";

import { Character, Surfaces, World } from "surefoot";
import { defaultCharacter, defaultSurfaces } from "surefoot/three";

const [count, dt, speed, gravity] = [100, 1 / 60, 5, 9.81];
const [radius, height, stepHeight, slopeDegrees] = [0.3, 1.8, 0.4, 50];
const random = () => THREE.MathUtils.seededRandom();

function startsIn(world, positions) {
  const [triangle, floors, starts] = [new THREE.Triangle(), [], []];
  for (let i = 0; i < positions.length; i += 9) {
    [triangle.a, triangle.b, triangle.c].forEach((at, k) => at.fromArray(positions, i + 3 * k));
    if (triangle.getNormal(new THREE.Vector3()).y > 0.8 && triangle.getArea() > 0.3) {
      floors.push(triangle.getMidpoint(new THREE.Vector3()));
    }
  }
  for (let tries = 0; starts.length < count; ++tries) {
    if (floors.length === 0 || tries > 100 * count) {
      throw new Error("the level has nowhere to stand: check its scale");
    }
    const { x, y, z } = floors[Math.floor(random() * floors.length)];
    if (world.cast([x, y + 0.5, z], [0, 1, 0], 1.1, 0.4) === undefined) {
      starts.push({ x, y: y + 0.1, z });
    }
  }
  return starts;
}

/** The whole character: its abilities, contacts, feet, sounds and prints, with all events read. */
function surefootSubject(world, starts) {
  const surfaces = new Surfaces(world, defaultSurfaces);
  const motor = { radius, height, max_step_height: stepHeight, max_slope_degrees: slopeDegrees };
  const settings = { ...defaultCharacter, motor, locomotion: { max_speed: speed } };
  const like = new Character(world, { settings });
  const all = starts.map((position) => new Character(world, { like, position, surfaces }));
  return {
    reset: (i) => all[i].teleport(starts[i]),
    frame(moves) {
      const places = all.map((character, i) => {
        character.tick({ move: moves[i] }, dt);
        character.updateFeet(dt);
        return character.position;
      });
      surfaces.update(dt);
      return places;
    },
  };
}

/** Only its controller is timed. No rigid body is made, and its world is not stepped. */
function rapierSubject(positions, starts) {
  const world = new RAPIER.World({ x: 0, y: -gravity, z: 0 });
  const indices = Uint32Array.from({ length: positions.length / 3 }, (_, i) => i);
  world.createCollider(RAPIER.ColliderDesc.trimesh(positions, indices));
  const centres = starts.map(({ x, y, z }) => ({ x, y: y + height / 2, z }));
  const capsule = () => RAPIER.ColliderDesc.capsule(height / 2 - radius, radius);
  const all = centres.map(({ x, y, z }) =>
    world.createCollider(capsule().setTranslation(x, y, z).setCollisionGroups(0x00020001)),
  );
  world.step();
  const controller = world.createCharacterController(0.01);
  controller.enableAutostep(stepHeight, 0.1, false);
  controller.enableSnapToGround(stepHeight);
  controller.setMaxSlopeClimbAngle(THREE.MathUtils.degToRad(slopeDegrees));
  const falls = starts.map(() => 0);
  return {
    reset: (i) => (all[i].setTranslation(centres[i]), (falls[i] = 0)),
    frame: (moves) =>
      all.map((collider, i) => {
        falls[i] += gravity * dt;
        const wish = { x: moves[i].x * speed * dt, y: -falls[i] * dt, z: moves[i].z * speed * dt };
        controller.computeColliderMovement(collider, wish, undefined, 0x00020001);
        const [from, by] = [collider.translation(), controller.computedMovement()];
        const to = { x: from.x + by.x, y: from.y + by.y, z: from.z + by.z };
        falls[i] = controller.computedGrounded() ? 0 : falls[i];
        collider.setTranslation(to);
        return to;
      }),
  };
}

/** Gives each subject's median time for one character's frame in µs, and its mean speed. */
window.race = async (obj, scale) => {
  await RAPIER.init();
  THREE.MathUtils.seededRandom(1);
  const meshes = new OBJLoader().parse(obj).children.filter((child) => child.isMesh);
  const positions = Float32Array.from(
    meshes.flatMap(({ geometry }) => [...geometry.attributes.position.array]),
    (at) => at * scale,
  );
  const bottom = new THREE.Box3().setFromArray(positions).min.y;
  const world = new World();
  world.addMesh({ positions, surface: "stone" });
  const starts = startsIn(world, positions);
  const subjects = [surefootSubject(world, starts), rapierSubject(positions, starts)].map(
    (subject) => ({ ...subject, times: [], places: starts, metres: 0 }),
  );
  const moves = starts.map(() => new THREE.Vector3());
  const [rounds, turn] = [40, 20];
  for (let round = 0; round < rounds; ++round) {
    moves
      .filter(() => round === 0 || random() < 1 / 6)
      .forEach((move) => move.setFromCylindricalCoords(1, 2 * Math.PI * random(), 0));
    for (const subject of subjects) {
      const [before, began] = [subject.places, performance.now()];
      for (let frame = 0; frame < turn; ++frame) {
        subject.places = subject.frame(moves);
      }
      subject.times.push((1000 * (performance.now() - began)) / (turn * count));
      subject.places.forEach(({ x, y, z }, i) => {
        subject.metres += Math.hypot(x - before[i].x, z - before[i].z);
        if (y < bottom) {
          subject.reset(i);
          subject.places[i] = starts[i];
        }
      });
    }
  }
  return subjects.map(({ times, metres }) => ({
    microseconds: times.sort((a, b) => a - b)[rounds / 2],
    speed: metres / (count * rounds * turn * dt),
  }));
};
