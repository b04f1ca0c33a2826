// Finds a place to stand in a level that says nothing of one.

import * as THREE from "three";

import type { World } from "../index.js";
import { cornersOf } from "./colliders.js";

/** Whether there is something solid underfoot, and room above. */
function isClear(world: World, { x, y, z }: THREE.Vector3): boolean {
  const isFloor = world.cast([x, y + 0.1, z], [0, -1, 0], 0.2) !== undefined;
  return isFloor && world.cast([x, y + 0.5, z], [0, 1, 0], 1.1, 0.35) === undefined;
}

/** At the origin if there is room. Else on the largest floor, of those near the middle. */
export function findStart(world: World, meshes: Iterable<THREE.Mesh>): THREE.Vector3 | undefined {
  const floors: { point: THREE.Vector3; area: number }[] = [];
  const [triangle, normal] = [new THREE.Triangle(), new THREE.Vector3()];
  const origin = new THREE.Vector3();
  const middle = new THREE.Vector3();
  let [total, onOrigin] = [0, undefined as THREE.Vector3 | undefined];
  for (const mesh of meshes) {
    const points = mesh.geometry.getAttribute("position");
    const matrix = mesh.matrixWorld.clone();
    if (mesh instanceof THREE.InstancedMesh) {
      mesh.getMatrixAt(0, matrix);
      matrix.premultiply(mesh.matrixWorld);
    }
    const winding = Math.sign(matrix.determinant());
    for (const [material, corners] of cornersOf(mesh)) {
      const side = material.side === THREE.BackSide ? -winding : winding;
      for (let i = 0; i < corners.length; i += 3) {
        [triangle.a, triangle.b, triangle.c].forEach((corner, k) =>
          corner.fromBufferAttribute(points, corners[i + k]).applyMatrix4(matrix),
        );
        if (side * triangle.getNormal(normal).y > 0.8) {
          const [point, area] = [triangle.getMidpoint(new THREE.Vector3()), triangle.getArea()];
          floors.push({ point, area });
          middle.lerp(point, area / (total += area));
          const near = triangle.closestPointToPoint(origin, new THREE.Vector3());
          const isUnder = Math.hypot(near.x, near.z) < 0.01 && Math.abs(near.y) < 2;
          onOrigin ??= isUnder && isClear(world, near) ? near : undefined;
        }
      }
    }
  }
  const worth = ({ point, area }: (typeof floors)[0]) => area / (1 + point.distanceTo(middle));
  // The very top of a level that has a storey under it is its roof, or the outside of its sky.
  const top = floors.reduce((most, { point }) => Math.max(most, point.y), -Infinity);
  const isAtTop = (y = -Infinity) => y > top - 0.01;
  const hasRoof = floors.some(
    ({ point: { x, y, z } }) =>
      y < top - 2 && isAtTop(world.cast([x, top + 0.1, z], [0, -1, 0], 0.2)?.point.y),
  );
  const isRoof = ({ point }: (typeof floors)[0]) => Number(hasRoof && isAtTop(point.y));
  floors.sort((a, b) => isRoof(a) - isRoof(b) || worth(b) - worth(a));
  return onOrigin ?? floors.find(({ point }) => isClear(world, point))?.point;
}
