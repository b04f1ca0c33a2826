import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { Actor, Level } from "surefoot/three";

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(50, innerWidth / innerHeight);
const scene = new THREE.Scene().add(new THREE.HemisphereLight(0xffffff, 0x444444, 3));

const loader = new GLTFLoader();
const level = new Level((await loader.loadAsync("level.glb")).scene, { camera });
const hero = await Actor.load(level, await loader.loadAsync("hero.glb"));
scene.add(level.root, level.object);

const keys = { KeyW: 0, KeyA: 0, KeyS: 0, KeyD: 0, Space: 0 };
addEventListener("keydown", ({ code }) => (keys[code] = 1));
addEventListener("keyup", ({ code }) => (keys[code] = 0));

let last;
renderer.setAnimationLoop((now) => {
  hero.input.move.set(keys.KeyD - keys.KeyA, 0, keys.KeyS - keys.KeyW);
  hero.input.jump = keys.Space > 0;
  level.update((now - (last ?? now)) / 1000);
  last = now;
  camera.position.copy(hero.object.position).add({ x: 0, y: 2.5, z: 5 });
  camera.lookAt(hero.object.position);
  renderer.render(scene, camera);
});
