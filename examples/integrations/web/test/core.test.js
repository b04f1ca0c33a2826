import assert from "node:assert/strict";
import { test } from "node:test";

import * as surefoot from "surefoot";

import { near } from "./support.js";

const { Batch, Character, Crowd, Surfaces, World } = surefoot;
const dt = 1 / 60;
const east = { move: [1, 0, 0] };
const knocks = {
  types: { wood: { step: "knock" } },
  effects: { knock: { audio: { clips: ["knock.wav"] }, decal: { prefabs: ["print"] } } },
};

function floor() {
  const world = new World();
  world.addSolid({ halfSize: [50, 0.5, 50], position: [0, -0.5, 0], surface: "wood" });
  return world;
}

const run = (character, input, ticks) =>
  Array.from({ length: ticks }, () => character.tick(input, dt)).flat();

test("A character stops at a wall, and its steps sound of the floor", () => {
  const world = floor();
  const wall = world.addSolid({ halfSize: [0.5, 2, 5], position: [8.5, 2, 0] });
  const surfaces = new Surfaces(world, knocks);
  const character = new Character(world, { surfaces, settings: { feet: { impact: "step" } } });
  const [events, effects] = [[], []];
  for (let tick = 0; tick < 200; ++tick) {
    events.push(...character.tick(east, dt), ...character.updateFeet(dt));
    effects.push(...surfaces.update(dt));
  }
  near(character.position.x, 7.65, 0.05); // it looks 0.1 m ahead
  const steps = events.filter(({ kind }) => kind === "footstep");
  assert.ok(steps.length >= 4 && steps.every(({ name }) => name === "wood"));
  assert.equal(effects.filter(({ name }) => name === "knock.wav").length, steps.length);
  assert.equal(effects.filter(({ kind }) => kind === "decal").length, steps.length);
  assert.ok(events.some(({ kind, body }) => kind === "contact_entered" && body === wall));
  assert.equal(world.cast([0, 1, 0], [1, 0, 0], 20).body, wall);
  near(world.cast([0, 1, 0], [1, 0, 0], 20, 0.25).distance, 7.75, 1e-4);
});

test("Any way can be up, root motion moves it, and a time scale of 0 freezes it", () => {
  const world = new World();
  world.addSolid({ halfSize: [0.5, 50, 50], position: [-0.5, 0, 0] });
  const character = new Character(world, { up: [1, 0, 0], position: [2, 0, 0] });
  run(character, { timeScale: 0 }, 30);
  near(character.position.x, 2, 1e-6);
  run(character, {}, 60);
  run(character, { rootMotion: { displacement: [0, 0.02, 0] } }, 50);
  assert.ok(character.grounded);
  near(character.position.x, 0, 0.011);
  near(character.position.y, 1, 1e-3);
});

test("With Z up, the default facing lies along the ground", () => {
  const { forward } = new Character(new World(), { up: [0, 0, 1] }).info();
  near(Math.hypot(forward.x, forward.y), 1, 1e-6);
});

test("A state changes the speed, and a trajectory foretells the walk", () => {
  const states = [{ name: "tired", settings: { locomotion: { max_speed: 1 } } }];
  const character = new Character(floor(), { settings: { states } });
  character.switchState("tired", true);
  assert.ok(character.isInState("tired"));
  const [foreseen] = character.trajectory(east, [1]);
  run(character, east, 60);
  near(character.info().speed, 1, 1e-3);
  near(character.position.x, foreseen.position.x, 1e-3);
  assert.throws(() => character.switchState("tried", true), /did you mean "tired"/);
});

test("With moves it mantles, and without them it only jumps", () => {
  for (const moves of [true, false]) {
    const world = floor();
    world.addSolid({ halfSize: [10, 0.85, 5], position: [10.6, 0.85, 0] });
    const character = new Character(world, { moves });
    run(character, east, 10);
    run(character, { ...east, jump: true }, 100);
    assert.equal(character.position.y > 1.69, moves);
  }
});

test("It rides a long body, gets off, and says why it cannot get on from afar", () => {
  const world = floor();
  const motor = { radius: 0.4, height: 1.6, length: 2.4 };
  const horse = new Character(world, { settings: { motor }, forward: [1, 0, 0] });
  const rider = new Character(world, { moves: true, position: [0, 0, 1] });
  const seat = { position: [0, 1.2, 0], onPartner: true };
  const play = (input, ticks) =>
    Array.from({ length: ticks }, () => {
      horse.tick(input, dt);
      return rider.tick({ partner: horse }, dt);
    }).flat();
  rider.start("ride", seat);
  play({}, 60);
  play(east, 60);
  near(horse.info().trunk.x, 1.6, 1e-3);
  near(rider.position.x, horse.position.x, 0.01);
  near(rider.position.y, 1.2, 0.02);
  rider.stop("ride");
  play({}, 120);
  assert.ok(rider.grounded && !rider.isDoing("ride"));
  play(east, 120);
  rider.start("ride", seat);
  assert.equal(play({}, 1).find(({ kind }) => kind === "ability_refused").cause, "out_of_reach");
});

test("A warped move ends on its target, and a ragdoll is followed until it is interrupted", () => {
  const clips = [{ name: "reach", duration: 0.8, root: [{ time: 0.8, offset: [0, 0, 1] }] }];
  const settings = { abilities: { warped_move: { clips } } };
  const character = new Character(floor(), { moves: true, settings });
  run(character, {}, 2);
  character.start("warped_move", { clip: "reach", position: [1, 0, 1.5] });
  run(character, {}, 60);
  near(Math.hypot(character.position.x - 1, character.position.z - 1.5), 0, 0.01);
  character.start("ragdoll");
  const ragdoll = { pelvis: [4, 0.3, 0], velocity: [1, 0, 0], spine: [1, 0, 0], front: [0, 1, 0] };
  run(character, { ragdoll }, 5);
  near(character.position.x, 4, 0.01);
  character.interrupt();
  assert.ok(run(character, {}, 1).some(({ cause }) => cause === "interrupted"));
});

test("A batch moves many, a crowd keeps them apart, and a NaN costs only its own tick", () => {
  const [world, crowd, batch] = [floor(), new Crowd(), new Batch()];
  const first = new Character(world);
  const all = [first, new Character(world, { like: first, position: [3, 0, 0] })];
  all.push(new Character(world, { moves: true, position: [0, 0, 9] }));
  for (let tick = 0; tick < 120; ++tick) {
    crowd.rebuild(all);
    batch.tick(all, [{ ...east, crowd }, { crowd }, east], dt);
    const [a, b] = all.map((each) => each.position);
    assert.ok(Math.hypot(a.x - b.x, a.z - b.z) > 0.55);
  }
  const before = all[2].position.x;
  assert.ok(before > 7);
  assert.throws(() => batch.tick(all, [{}, { move: [NaN, 0, 0] }, east], dt), /character 1: move/);
  near(all[2].position.x - before, 4 * dt, 1e-4);
});

test("A snapshot and a saved game each replay to the same place", () => {
  const character = new Character(floor(), { moves: true });
  run(character, east, 20);
  const baseline = character.snapshot();
  run(character, { ...east, jump: true }, 10);
  const [delta, saved] = [character.snapshot(baseline), character.save()];
  assert.ok(delta.length < character.snapshot().length);
  const ending = () => (run(character, { move: [0, 0, 1] }, 90), character.info());
  const first = ending();
  character.restore(delta, baseline);
  assert.equal(ending().hash, first.hash);
  character.load(saved);
  assert.deepEqual(ending().position, first.position);
  assert.throws(() => character.restore(delta), /no_baseline/);
  assert.throws(() => character.load(saved.slice(0, 99)), surefoot.SurefootError);
  assert.deepEqual(character.position, first.position);
});

test("A client is corrected once for one knock, and another player is shown in the past", () => {
  const world = floor();
  const [client, server, shown] = [1, 2, 3].map(() => new Character(world, { key: 1 }));
  const [sent, outcomes, path] = [[], [], []];
  for (let tick = 1; tick <= 200; ++tick) {
    sent.push(surefoot.packInput(east));
    surefoot.predict(client, tick, surefoot.unpackInput(sent.at(-1)), dt);
    if (tick > 12) {
      const impulse = [0, 0, tick === 100 ? 3 : 0];
      server.tick({ ...surefoot.unpackInput(sent.shift()), impulse }, dt);
      outcomes.push(surefoot.reconcile(client, tick - 12, server.snapshot()));
      path[tick] = server.position.x;
      surefoot.receive(shown, tick * dt, surefoot.packRemote(server));
      surefoot.follow(shown, (tick - 5) * dt);
    }
  }
  assert.deepEqual(
    outcomes.filter((outcome) => outcome !== "agreed"),
    ["corrected"],
  );
  near(client.position.z, server.position.z, 0.01);
  near(shown.position.x, path[195], 0.011);
  shown.teleport([-7, 0, 0]);
  near(shown.position.x, -7, 1e-6);
});

test("A bad argument names its cause, and changes nothing", () => {
  const world = floor();
  const character = new Character(world);
  run(character, east, 10);
  const { hash } = character.info();
  const mistakes = [
    [() => character.tick(east, 16.7), /dt must be from 0 to 1/],
    [() => character.tick(east), /dt must be/],
    [() => character.tick({ move: [1, 0] }, dt), /move must be/],
    [() => character.tick({ move: { x: NaN, y: 0, z: 0 } }, dt), /move holds NaN/],
    [() => character.tick({ move: [500, 0, 0] }, dt), /move is beyond 100/],
    [() => character.tick({ ...east, impulse: [0, 0, 1e4] }, dt), /impulse is beyond 1000/],
    [() => character.tick({ ...east, timeScale: 1e3 }, dt), /time_scale is beyond 100/],
    [() => character.tick({ rootMotion: { displacement: [0, 0, 0], turn: 1 } }, dt), /"turn"/],
    [() => character.updateFeet(dt, [0, 0]), /three numbers for each/],
    [() => character.tick({ jmup: true }, dt), /no field "jmup"/],
    [() => character.tick({ crowd: world }, dt), /a Crowd is needed/],
    [() => character.setSettings({ motor: { radius: -1 } }), /\/motor\/radius/],
    [() => character.setSettings({ 足: 1 }), /足/],
    [() => character.setSettings("{"), /line 1/],
    [() => character.start("mantle"), /no ability named "mantle"/],
    [() => character.restore(new Uint8Array(9)), /refused/],
    [() => character.teleport([0, Infinity, 0]), /position/],
    [() => world.addMesh({ positions: [0, 0, 0], indices: [0, 1, 2] }), /vertex|index|indices/],
    [() => world.addMesh({ positions: "no" }), /positions must be an array/],
    [() => world.addSolid({ radius: 1, position: [NaN, 0, 0] }), /position/],
    [() => world.addSolid({ radius: 1, rotation: [1, 1, 1, 1] }), /rotation/],
    [() => world.addMesh({ positions: Array(9).fill(0), indices: [0, 1, 2 ** 32] }), /indices/],
    [() => world.addSolid({ radius: 1, layer: 1.5 }), /layer/],
    [() => new Character({}), /a World is needed/],
  ];
  for (const [mistake, cause] of mistakes) {
    assert.throws(mistake, cause);
  }
  assert.equal(character.info().hash, hash);
  near(world.cast([0, 5, 0], [0, -1, 0], 9).distance, 5, 1e-5);
  assert.equal(world.addSolid({ radius: 1 }).id, floor().addSolid({ radius: 1 }).id);
  world.dispose();
  world.dispose();
  assert.throws(() => character.tick(east, dt), /this World has been disposed of/);
  character.dispose();
  assert.throws(() => character.position, /this Character has been disposed of/);
});

test("Ten thousand characters, and as many errors, leak nothing", () => {
  const world = floor();
  const surfaces = new Surfaces(world, knocks);
  const settings = { feet: { impact: "step", mode: "fixed_interval", start_delay: 0 } };
  let steps = 0;
  const live = (count) => {
    for (let i = 0; i < count; ++i) {
      const character = new Character(world, { surfaces, settings, moves: i % 2 === 0 });
      character.tick(east, 0.4);
      character.updateFeet(0.4);
      character.tick(east, 0.4);
      steps += character.updateFeet(0.4).length;
      assert.throws(() => character.setSettings({ motor: { radius: "wide" } }));
      assert.throws(() => character.switchState("a state with a long name", true));
      character.dispose();
      surfaces.update(1);
    }
    return surefoot.usedBytes();
  };
  const warm = live(500);
  assert.ok(live(10_000) - warm < 10_000, "that is less than a byte for each");
  assert.ok(steps >= 10_000);
});
