// The renderer, the light, and a camera that follows an actor and keeps out of walls.

import * as THREE from "three";

import type { Actor } from "surefoot/three";

const { clamp, damp } = THREE.MathUtils;
const horizon = 0xcfe3f3;
const towardsSun = new THREE.Vector3(9, 16, 11);

function sky(): THREE.Mesh {
  const dome = new THREE.SphereGeometry(300, 16, 24);
  const colors = Array.from({ length: dome.attributes.position.count }, (_, i) => {
    const height = clamp(dome.attributes.position.getY(i) / 130, 0, 1);
    return [...new THREE.Color(horizon).lerp(new THREE.Color(0x4f93dc), Math.sqrt(height))];
  });
  dome.setAttribute("color", new THREE.Float32BufferAttribute(colors.flat(), 3));
  const look = { vertexColors: true, side: THREE.BackSide, fog: false, toneMapped: false };
  return new THREE.Mesh(dome, new THREE.MeshBasicMaterial(look));
}

export class View {
  readonly scene = new THREE.Scene();
  readonly camera = new THREE.PerspectiveCamera(50, 1, 0.05, 700);
  /** From the actor to the camera. */
  readonly orbit = new THREE.Spherical(4.6, 1.3, 0);
  private readonly renderer: THREE.WebGLRenderer;
  private readonly sun = new THREE.DirectionalLight(0xfff0d8, 2.3);
  private readonly sky = sky();
  private readonly lines = new THREE.LineSegments(
    new THREE.BufferGeometry(),
    new THREE.LineBasicMaterial({ vertexColors: true, depthTest: false, transparent: true }),
  );
  private readonly focus = new THREE.Vector3(0, Infinity, 0);
  private distance = this.orbit.radius;

  constructor(canvas: HTMLCanvasElement) {
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.renderer.toneMapping = THREE.NeutralToneMapping;
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(2048);
    this.sun.shadow.normalBias = 0.025;
    Object.assign(this.sun.shadow.camera, { left: -14, right: 14, top: 14, bottom: -14, far: 60 });
    this.lines.frustumCulled = false;
    this.scene.fog = new THREE.Fog(horizon, 25, 110);
    const ambient = new THREE.HemisphereLight(0xd6e8ff, 0xb5a893, 1.7);
    this.scene.add(this.sun, this.sun.target, this.sky, this.lines, this.camera, ambient);
    const resize = () => {
      this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
      this.renderer.setSize(innerWidth, innerHeight, false);
      this.camera.aspect = innerWidth / innerHeight;
      this.camera.fov = this.camera.aspect < 1 ? 68 : 50;
      this.camera.updateProjectionMatrix();
    };
    addEventListener("resize", resize);
    resize();
  }

  turn(look: THREE.Vector2, zoom: number): void {
    this.orbit.theta -= look.x;
    this.orbit.phi = clamp(this.orbit.phi - look.y, 0.3, 1.9);
    this.orbit.radius = clamp(this.orbit.radius * 1.12 ** zoom, 1.5, 14);
  }

  draw(actor: Actor, dt: number): void {
    this.follow(actor, dt);
    this.sun.target.position.copy(actor.object.position).round(); // so that shadows do not crawl
    this.sun.position.copy(this.sun.target.position).add(towardsSun);
    this.sky.position.copy(this.camera.position);
    const lines = actor.character.lines();
    const attribute = (points: THREE.Vector3Like[]) =>
      new THREE.Float32BufferAttribute(
        points.flatMap(({ x, y, z }) => [x, y, z]),
        3,
      );
    this.lines.visible = lines.length > 0;
    if (this.lines.visible) {
      this.lines.geometry.dispose();
      this.lines.geometry = new THREE.BufferGeometry()
        .setAttribute("position", attribute(lines.flatMap(({ start, end }) => [start, end])))
        .setAttribute("color", attribute(lines.flatMap(({ color }) => [color, color])));
    }
    this.renderer.render(this.scene, this.camera);
  }

  private follow({ object, cameraOffset, character, level }: Actor, dt: number): void {
    const clearance = 0.15; // m
    const { height } = character.info();
    const wanted =
      object.position.y + cameraOffset + (character.isDoing("swim") ? 0.9 : 0.6) * height;
    const eased = Math.abs(this.focus.y - wanted) < 2 ? damp(this.focus.y, wanted, 10, dt) : wanted;
    // It stays within the capsule, where nothing else is.
    const [low, high] = [object.position.y + 0.18, object.position.y + height - 0.18];
    this.focus.copy(object.position).setY(clamp(eased, low, high));
    const away = new THREE.Vector3().setFromSpherical(this.orbit).normalize();
    const room = level.world.cast(this.focus, away, this.orbit.radius, clearance)?.distance;
    this.distance = Math.min(damp(this.distance, this.orbit.radius, 4, dt), room ?? Infinity);
    this.camera.position.copy(this.focus).addScaledVector(away, Math.max(this.distance, 0.01));
    this.camera.lookAt(this.focus);
    object.visible = this.distance > 0.45;
  }
}
