import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";

import * as THREE from "three";

import { usedBytes } from "surefoot";
import { Actor, Level, Model } from "surefoot/three";

import { loadMannequin, readGltf, staircase } from "./files.js";
import { data, near, needsData } from "./support.js";

const dt = 1 / 60;
const mannequin = await loadMannequin();
const model = await Model.load(mannequin);

function run(level, frames, each = () => {}, step = dt) {
  for (let frame = 0; frame < frames; ++frame) {
    level.update(step);
    each(frame);
  }
}

/** The vertices that are within 8 cm of the floor while the actor stands. Hands may hang at 10. */
function feetOf(actor) {
  const feet = [];
  actor.object.updateMatrixWorld(true);
  actor.object.traverse((mesh) => {
    for (let i = 0; mesh.isMesh && i < mesh.geometry.attributes.position.count; i += 3) {
      const place = () =>
        mesh.getVertexPosition(i, new THREE.Vector3()).applyMatrix4(mesh.matrixWorld);
      if (place().y < 0.08) {
        feet.push(place);
      }
    }
  });
  return feet;
}

/** A toe may touch a riser, so the stairs are taken to be 3 cm further on. */
const clearanceOf = ({ y, z }) =>
  y - 0.18 * THREE.MathUtils.clamp(Math.ceil((z - 3.03) / 0.3), 0, 12);

/** Walks up the stairs. `clean` is the share of frames with no skin 4 cm inside them. */
function climb(own, settings, step = dt, speed = 0.8) {
  const effects = [];
  const level = new Level(staircase(), { onEffect: (effect) => void effects.push(effect) });
  const actor = new Actor(level, own, { settings });
  run(level, 1);
  const feet = feetOf(actor);
  actor.input.move.set(0, 0, speed / 4);
  const lowest = [];
  run(
    level,
    7.6 / speed / step,
    () => {
      if (Math.abs(actor.object.position.z - 4.8) < 1.8) {
        actor.object.updateMatrixWorld(true);
        lowest.push(Math.min(...feet.map((place) => clearanceOf(place()))));
      }
    },
    step,
  );
  near(actor.object.position.y, 2.16, 0.02);
  const share = (holds) => lowest.filter(holds).length / lowest.length;
  return { effects, level, clean: share((y) => y > -0.04), down: share((y) => y < 0.04) };
}

test("On stairs the feet are on the treads, at any frame rate, and not without placement", () => {
  for (const [rate, speed] of [20, 30, 60, 144].flatMap((each) => [
    [each, 0.8],
    [each, 1.2],
  ])) {
    const { clean, down } = climb(model, {}, 1 / rate, speed);
    assert.ok(
      clean > 0.95 && down > 0.9,
      `${clean} clean, ${down} down at ${rate} Hz and ${speed} m/s`,
    );
  }
  assert.ok(climb(model, { placement: { weight: 0 } }).clean < 0.7);
});

test("Materials are surfaces, and each step leaves a sound and a print", () => {
  const { effects, level } = climb(model, {});
  const sounds = effects.filter(({ kind }) => kind === "sound").map(({ name }) => name);
  assert.deepEqual([...new Set(sounds.map((name) => name.slice(0, -2)))], ["wood", "stone"]);
  const prints = level.object.getObjectsByProperty("name", "scuff");
  assert.ok(sounds.length >= 12 && prints.length >= 0.9 * sounds.length);
});

test("Real characters climb the stairs with placed feet", needsData, async () => {
  const files = [
    "rigs/universal_library.gltf",
    "rigs/quaternius_Cyberpunk.glb",
    "rigs/quaternius_Knight.glb",
    "clips/RobotExpressive.glb",
    "clips/CesiumMan.gltf",
  ];
  for (const file of files) {
    const own = await Model.load(await readGltf(path.join(data, file)));
    const { effects, clean, down } = climb(own, {});
    assert.equal(own.figure.legCount, 2, file);
    assert.ok(effects.filter(({ kind }) => kind === "sound").length >= 10, file);
    // Short legs break into a run here, and so have both feet up for some of the time.
    assert.ok(clean > 0.9 && down > 0.5, `${file}: ${clean} clean, ${down} down`);
  }
});

function skinOf(actor) {
  const points = [];
  actor.object.updateMatrixWorld(true);
  actor.object.traverse((mesh) => {
    for (let i = 0; mesh.isMesh && i < mesh.geometry.attributes.position.count; i += 3) {
      points.push(mesh.getVertexPosition(i, new THREE.Vector3()).applyMatrix4(mesh.matrixWorld));
    }
  });
  return points;
}

const heightsOf = (actor) => new THREE.Box3().setFromPoints(skinOf(actor));

function crouchAndCrawl(own, name) {
  const level = new Level(staircase());
  const actor = new Actor(level, own, { position: [0, 0, -9] });
  const after = (input) => (Object.assign(actor.input, input), run(level, 90), heightsOf(actor));
  const [stands, crouches, lies] = [{}, { crouch: true }, { crouch: false, prone: true }].map(
    after,
  );
  assert.ok(crouches.max.y < 0.93 * stands.max.y, `${name} is ${crouches.max.y} m in a crouch`);
  assert.ok(lies.max.z - lies.min.z > 0.8 * stands.max.y, `${name} does not lie down`);
  // A hand, or a sword in it, may reach into the floor.
  const heights = skinOf(actor)
    .map(({ y }) => y)
    .sort((a, b) => a - b);
  const low = heights[Math.floor(heights.length / 10)];
  assert.ok(lies.min.y < 0.03 && low > -0.03, `${name} lies at ${lies.min.y} and ${low} m`);
}

test("With no clips for them, it crouches and lies on the floor", async () => {
  const animations = mannequin.animations.slice(0, 3);
  crouchAndCrawl(await Model.load({ ...mannequin, animations }), "the mannequin");
});

test("So do real characters, with heads of any size", needsData, async () => {
  for (const file of [
    "clips/kaykit_Mage",
    "clips/RobotExpressive",
    "rigs/godot_player",
    "rigs/quaternius_Cyberpunk",
  ]) {
    crouchAndCrawl(await Model.load(await readGltf(path.join(data, `${file}.glb`))), file);
  }
});

test("A wide stance across stairs has both feet on treads", needsData, async () => {
  const own = await Model.load(await readGltf(path.join(data, "rigs/godot_player.glb")));
  const level = new Level(staircase());
  for (let z = 4.2; z < 4.5; z += 0.03) {
    const actor = new Actor(level, own, { position: [0, 1, z], forward: [1, 0, 0] });
    run(level, 120);
    for (const name of ["l-foot", "r-foot"]) {
      const ankle = actor.object.getObjectByName(name).getWorldPosition(new THREE.Vector3());
      near(ankle.y - 0.18 * Math.ceil((ankle.z - 3) / 0.3), 0.06, 0.02); // as on the flat
    }
    actor.dispose();
  }
});

test("The game's own clip takes over from the gait, which comes back", () => {
  const level = new Level(staircase());
  const actor = new Actor(level, model, { position: [0, 0, -9] });
  const lift = new THREE.VectorKeyframeTrack("Hips.position", [0], [0, 3, 0]);
  actor.mixer.clipAction(new THREE.AnimationClip("lift", 1, [lift])).play();
  actor.gaitWeight = 0;
  run(level, 30);
  near(actor.object.getObjectByName("Hips").position.y, 3, 1e-5);
  actor.mixer.stopAllAction();
  actor.gaitWeight = 1;
  actor.input.move.x = 0.4;
  const [foot, sides] = [actor.object.getObjectByName("LeftFoot"), []];
  run(level, 90, () =>
    sides.push(foot.getWorldPosition(new THREE.Vector3()).x - actor.object.position.x),
  );
  assert.ok(Math.max(...sides) - Math.min(...sides) > 0.5);
});

test("A plane of water is swum in with a splash, whatever settings are changed", () => {
  const lake = new THREE.Mesh(new THREE.PlaneGeometry(9, 9));
  lake
    .translateY(5)
    .translateZ(-9)
    .rotateX(-Math.PI / 2).userData.role = "Water";
  const effects = [];
  const level = new Level(staircase().add(lake), { onEffect: ({ name }) => !effects.push(name) });
  const actor = new Actor(level, model, { position: [0, 7, -9] });
  actor.setSettings('{"locomotion": {"max_speed": 8}} // of a file');
  actor.setSettings({ abilities: { jump: { height: 2 } } });
  run(level, 180);
  assert.ok(actor.character.isDoing("swim") && actor.object.position.y > 3);
  assert.ok(effects.includes("splash"));
  assert.equal(JSON.parse(actor.character.settingsJson()).locomotion.max_speed, 8);
});

test("A mesh that moves carries the actor, and one that is removed lets it fall", () => {
  const root = new THREE.Group().add(staircase());
  const raft = new THREE.Mesh(new THREE.BoxGeometry());
  const holder = new THREE.Group().add(raft);
  raft.scale.set(-3, 0.2, 3);
  holder.position.set(-9, 2, 0);
  const level = new Level(root.add(holder));
  const actor = new Actor(level, model, { position: [-8, 2.1, 0] });
  run(level, 10);
  run(level, 121, (frame) => {
    holder.position.y = 2 + Math.min(frame + 1, 120) / 120;
    holder.rotation.y = (Math.min(frame + 1, 120) * Math.PI) / 120;
  });
  near(actor.object.position.distanceTo(new THREE.Vector3(-10, 3.1, 0)), 0, 0.04);
  raft.removeFromParent();
  run(level, 90);
  near(actor.object.position.y, 0, 0.011);
});

test("Instances collide, roles make water, and the scene itself can be the level", () => {
  const scene = staircase();
  const posts = new THREE.InstancedMesh(new THREE.BoxGeometry(1, 9, 9), undefined, 2);
  [-5, 12].forEach((x, i) => posts.setMatrixAt(i, new THREE.Matrix4().makeTranslation(x, 0, 0)));
  const pool = new THREE.Mesh(new THREE.BoxGeometry(8, 4, 5).translate(8, 0, 0));
  pool.userData.role = "water";
  const level = new Level(scene.add(posts, pool));
  scene.add(level.object);
  const actor = new Actor(level, model);
  actor.input.move.set(1, 0, 0);
  run(level, 400);
  assert.ok(actor.character.isDoing("swim"));
  near(actor.object.position.x, 11.2, 0.05);
});

test("A mesh's body follows its vertices, indices, material and role", () => {
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(4, 4).rotateX(-Math.PI / 2));
  const level = new Level(mesh);
  const below = () => (level.update(dt), level.world.cast([1, 5, 0.5], [0, -1, 0], 9));
  near(below().distance, 5, 1e-5);
  const raised = mesh.geometry.clone().translate(0, 1, 0).attributes.position;
  raised.version = mesh.geometry.attributes.position.version;
  mesh.geometry.setAttribute("position", raised);
  near(below().distance, 4, 1e-5);
  mesh.material = new THREE.MeshBasicMaterial({ name: "Snow.001" });
  assert.equal(below().surface, "snow");
  mesh.userData.surface = "ice";
  assert.equal(below().surface, "ice");
  mesh.userData.role = "water";
  assert.equal(below(), undefined);
  delete mesh.userData.role;
  assert.ok(below());
  mesh.geometry.setIndex([0, 2, 1]);
  assert.equal(below(), undefined);
});

test("Surfaces given as a file's text match materials as an object's do", () => {
  const surfaces = `\uFEFF{"format": "surefoot-surfaces", "version": 1, // a "comment
    "types": {"moss": {}} /* and one more */}`;
  const material = new THREE.MeshBasicMaterial({ name: "WetMoss_2" });
  const level = new Level(new THREE.Mesh(new THREE.BoxGeometry(), material), { surfaces });
  assert.equal(level.world.cast([0, 5, 0], [0, -1, 0], 9).surface, "moss");
});

test("The start is on a solid floor", () => {
  const box = (y) => new THREE.Mesh(new THREE.BoxGeometry(9, 1, 9).translate(0, y - 0.5, 0));
  const [lake, shore] = [box(0), box(1)];
  lake.userData.role = "water";
  shore.position.x = 9;
  const level = new Level(new THREE.Group().add(lake, shore));
  near(level.findStart().y, 1, 1e-5);
  const roof = box(9);
  roof.scale.set(9, 1, 9);
  level.root.add(roof);
  near(level.findStart().y, 1, 1e-5);
  roof.removeFromParent();
  level.root.add(Object.assign(new THREE.Object3D(), { name: "start" }).translateX(-50));
  assert.throws(() => level.findStart(), /no floor under its "start"/);
});

test("Bad models, levels and inputs name their cause, and the rest goes on", async () => {
  await assert.rejects(Model.load({ ...mannequin, animations: [] }), /no animation/);
  await assert.rejects(Model.load(mannequin, { clips: { walk: "stroll" } }), /"stroll"/);
  await assert.rejects(Model.load(mannequin, { height: -1 }), /height/);
  assert.throws(() => new Actor(new Level(new THREE.Group()), model), /no floor/);
  const broken = Object.assign(new THREE.Mesh(new THREE.BoxGeometry()), { name: "<crate>" });
  broken.geometry.attributes.position.setX(0, NaN);
  assert.throws(() => new Level(broken), /the mesh "<crate>"/);
  const level = new Level(staircase());
  const [bad, good] = [-3, 3].map((x) => new Actor(level, model, { position: [x, 0, -9] }));
  bad.input.move.x = NaN;
  good.input.move.x = 1;
  assert.throws(() => level.update(0.1), /move holds NaN/);
  assert.ok(good.object.position.x > 3);
  bad.character.dispose();
  level.update(0.1);
  assert.equal(bad.object.parent, null);
});

test("A few skin weights that are NaN do not refuse a character", async () => {
  const flawed = await loadMannequin();
  const { geometry } = flawed.scene.getObjectByProperty("isSkinnedMesh", true);
  geometry.attributes.skinWeight.setXYZW(7, NaN, NaN, NaN, NaN);
  assert.equal((await Model.load(flawed)).figure.legCount, 2);
});

test("Clips with other names can be given their roles", async () => {
  const animations = mannequin.animations.map((clip, i) =>
    Object.assign(clip.clone(), { name: `Take ${i}` }),
  );
  const clips = { idle: "Take 0", walk: "Take 1", run: "Take 2" };
  const { figure } = await Model.load({ ...mannequin, animations }, { clips });
  // The walk covers 1.5 m in 0.94 s, and the run 2.7 m in 0.68 s.
  [1.5 / 0.94, 2.7 / 0.68, 0].forEach((speed, i) =>
    near(figure.clips[i].speed, speed, 0.05 * speed),
  );
});

test("Levels and actors that are disposed of leak nothing", () => {
  const live = (count) => {
    for (let i = 0; i < count; ++i) {
      const level = new Level(staircase());
      new Actor(level, model).input.move.x = 1;
      run(level, 3);
      level.dispose();
    }
    return usedBytes();
  };
  const warm = live(3);
  assert.ok(live(200) - warm < 200);
});
