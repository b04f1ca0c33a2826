// The level, the player and the crowd.

import * as THREE from "three";

import { Actor, Level, type Model } from "surefoot/three";

import { Course, places } from "./course.js";
import { free } from "./free.js";
import type { View } from "./view.js";

const crowdSize = 30;

/** In the form of a character's settings file. The panel edits them. */
export const settings = {
  motor: { max_step_height: 0.3, max_slope_degrees: 45 },
  locomotion: {
    max_speed: 1.8,
    acceleration: 16,
    braking: 20,
    gravity: 16,
    turn_speed_degrees: 600,
    slope_slowdown: 2,
    ground_modifiers: { ice: { speed: 1.1, acceleration: 0.1 }, snow: { speed: 0.8 } },
  },
  abilities: {
    jump: { height: 1 },
    sprint: { input_scale: 2.5 },
    slide: { min_speed: 4, friction: 2.5 },
    quick_start: { enabled: false },
    quick_stop: { enabled: false },
    quick_turn: { enabled: false },
  },
  placement: { weight: 1 },
};

export class Game {
  level!: Level;
  player!: Actor;
  crowd: Actor[] = [];
  /** The surface of the player's last step. */
  lastStep = "";
  private start = new THREE.Vector3();
  private wantsCrowd = false;
  private bottom = 0;
  private time = 0;

  constructor(
    private readonly view: View,
    private model: Model,
  ) {
    this.setLevel(new Course());
  }

  /** If the level is refused, the old one stays. */
  setLevel(root: THREE.Object3D): void {
    const level = new Level(root, { camera: this.view.camera });
    let player: Actor;
    try {
      const position = root instanceof Course ? [0, 0, 0] : level.findStart();
      player = new Actor(level, this.model, { settings, position });
    } catch (error) {
      level.dispose();
      throw error;
    }
    if (this.level !== undefined) {
      free(this.level.root.removeFromParent());
      this.level.dispose();
    }
    [this.level, this.player] = [level, player];
    this.view.scene.add(root, level.object);
    this.start.copy(player.object.position);
    this.bottom = new THREE.Box3().setFromObject(root).min.y - 10;
    if (root instanceof Course) {
      this.goTo("Stairs");
    } else {
      root.traverse((node) => (node.castShadow = node.receiveShadow = true));
      this.setCrowd(this.wantsCrowd);
    }
  }

  setModel(model: Model): void {
    free(this.player.object);
    [this.player, ...this.crowd].forEach((actor) => actor.setModel(model));
    this.model.dispose();
    this.model = model;
  }

  goTo(place: keyof typeof places): void {
    if (!(this.level.root instanceof Course)) {
      this.setLevel(new Course());
    }
    const [x, y, z, way] = places[place];
    this.player.dispose();
    this.start.set(x, y, z);
    const options = { settings, position: this.start, forward: [way, 0, 0] };
    this.player = new Actor(this.level, this.model, options);
    this.view.orbit.theta = -way * (place === "Stairs" ? 0.95 : 1.2);
    this.setCrowd(this.wantsCrowd);
  }

  /** They begin on the floor around the player. */
  setCrowd(on: boolean): void {
    this.wantsCrowd = on;
    this.crowd.splice(0).forEach((actor) => actor.dispose());
    const { world } = this.level;
    const eye = this.player.object.position.clone().add({ x: 0, y: 1.4, z: 0 });
    for (let i = 0; on && i < 200 && this.crowd.length < crowdSize; ++i) {
      const way = new THREE.Vector3().setFromCylindricalCoords(1, 2.4 * i, 0);
      const far = 2 + 0.8 * Math.sqrt(i);
      const floor = world.cast(eye.clone().addScaledVector(way, far), [0, -1, 0], 3);
      if (floor !== undefined && world.cast(eye, way, far, 0.3) === undefined) {
        const options = { settings, position: floor.point, forward: way };
        this.crowd.push(new Actor(this.level, this.model, options));
      }
    }
  }

  applySettings(): void {
    [this.player, ...this.crowd].forEach((actor) => actor.setSettings(settings));
  }

  update(dt: number): void {
    this.time += dt;
    if (this.level.root instanceof Course) {
      this.level.root.advance(dt);
    }
    this.crowd.forEach(({ input }, i) =>
      input.move.setFromCylindricalCoords(0.7, 2.4 * i + (i % 2 ? 0.4 : -0.3) * this.time, 0),
    );
    this.level.update(dt);
    this.lastStep =
      this.player.events.findLast(({ kind }) => kind === "footstep")?.name ?? this.lastStep;
    for (const actor of [this.player, ...this.crowd]) {
      if (actor.object.position.y < this.bottom) {
        actor.character.teleport(this.start);
      }
    }
  }
}
