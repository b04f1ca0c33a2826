// The script that tests/web/scripted_run.cpp plays in C++.

export function scriptedRun({ World, Character }, moves) {
  let seed = 1;
  const next = () => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return (seed >>> 24) / 128 - 1;
  };
  const world = new World();
  const [positions, indices] = [[], []];
  for (let i = 0; i < 41 * 41; ++i) {
    const row = Math.floor(i / 41);
    positions.push((i % 41) - 20, next() / 4, row - 20);
    if (i % 41 < 40 && row < 40) {
      indices.push(i, i + 41, i + 1, i + 1, i + 41, i + 42);
    }
  }
  world.addMesh({ positions, indices });
  for (let i = 0; i < 60; ++i) {
    world.addSolid({
      halfSize: [1, 1 + next() * 0.75, 1],
      position: [next() * 16, 0, next() * 16],
    });
  }
  const slab = world.addSolid({ halfSize: [3, 0.5, 3], kind: "kinematic" });
  const character = new Character(world, { position: [0, 3, 0], moves });
  const started = new Set();
  let [input, hash] = [{}, 0n];
  for (let tick = 0; tick < 4000; ++tick) {
    slab.move([Math.abs((tick % 512) - 256) / 64, 0, 0], undefined, 1 / 64);
    if (tick % 32 === 0) {
      const [x, z] = [character.position.x, character.position.z].map((at) => Math.fround(at) / 16);
      const move = [next() - x, 0, next() - z];
      input = { move, jump: next() > 0.25, crouch: next() > 0.75, sprint: next() > 0 };
      input.dash = next() > 0.75;
    }
    character.tick(input, 1 / 64).forEach(({ name }) => started.add(name));
    hash = BigInt.asUintN(64, hash * 31n + character.info().hash);
  }
  return { line: [hash, ...character.snapshot()].join(" "), started: [...started] };
}
