// Keeps a World's bodies in step with the meshes under an Object3D.

import * as THREE from "three";

import { type Body, type BodyOptions, SurefootError, type World } from "../index.js";
import { roleLayers } from "./defaults.js";

/** Names the surface of one of a mesh's materials. */
export type SurfaceOf = (material: THREE.Material, mesh: THREE.Mesh) => string | undefined;

/** A mesh, or one instance of it. */
interface Part {
  bodies: Body[];
  /** From its geometry to the world, when it was last seen. */
  matrix: THREE.Matrix4;
  /** What is left of that without its position and rotation. */
  stretch: THREE.Matrix4;
  moves: boolean;
}

interface Tracked {
  parts: Part[];
  /** What its bodies were made from. */
  sources: unknown[];
}

/** What `userData.collides` is for no collision, as code and Blender's properties write it. */
const refusals: unknown[] = [false, 0, "false", "False"];

/** How deep water is under a mesh that is only its surface, in metres. */
const openWaterDepth = 20;

const position = new THREE.Vector3();
const rotation = new THREE.Quaternion();
const unit = new THREE.Vector3(1, 1, 1);

/** Sets `position` and `rotation`, and returns the rest of the matrix. */
function split(matrix: THREE.Matrix4): THREE.Matrix4 {
  matrix.decompose(position, rotation, new THREE.Vector3());
  if (!(rotation.lengthSq() > 0)) {
    rotation.identity(); // a mesh that is scaled flat has none
  }
  return new THREE.Matrix4()
    .compose(position, rotation.normalize(), unit)
    .invert()
    .multiply(matrix);
}

/** A field of the `userData` of an object, or else of the nearest above it that has that. */
export function inherited(object: THREE.Object3D | null, key: string): unknown {
  return object === null ? undefined : (object.userData[key] ?? inherited(object.parent, key));
}

/** A file's other tools may use `role` for their own ends, so any other word is passed over. */
export function roleOf(mesh: THREE.Mesh): keyof typeof roleLayers | undefined {
  const given = inherited(mesh, "role");
  const role = typeof given === "string" ? given.toLowerCase() : "";
  return Object.hasOwn(roleLayers, role) ? (role as keyof typeof roleLayers) : undefined;
}

/** All that decides a mesh's bodies, but for where it is. */
function sourcesOf(mesh: THREE.Mesh): unknown[] {
  const { index } = mesh.geometry;
  const points = mesh.geometry.getAttribute("position");
  const version = "data" in points ? points.data.version : points.version;
  const sources = [
    points,
    version,
    index,
    index?.version,
    roleOf(mesh),
    inherited(mesh, "surface"),
  ];
  for (const material of Array.isArray(mesh.material) ? mesh.material : [mesh.material]) {
    sources.push(material, material?.userData.surface);
  }
  return sources;
}

/** The vertex of each corner, for each of a mesh's materials. */
export function cornersOf({ geometry, material }: THREE.Mesh): [THREE.Material, Uint32Array][] {
  const total = (geometry.index ?? geometry.getAttribute("position")).count;
  const corners = new Map<THREE.Material, number[]>();
  const groups = Array.isArray(material) ? geometry.groups : [{ start: 0, count: total }];
  for (const { start, count, materialIndex = 0 } of groups as THREE.GeometryGroup[]) {
    const own = Array.isArray(material) ? material[materialIndex] : material;
    const list = corners.get(own) ?? [];
    const end = Math.min(start + count, total);
    for (let i = start; own !== undefined && i < end - ((end - start) % 3); ++i) {
      list.push(geometry.index?.getX(i) ?? i);
    }
    corners.set(own, list);
  }
  return [...corners]
    .filter(([, list]) => list.length > 0)
    .map(([own, list]) => [own, Uint32Array.from(list)]);
}

export class Colliders {
  readonly tracked = new Map<THREE.Mesh, Tracked>();
  private hasBegun = false;

  constructor(
    private readonly world: World,
    private readonly root: THREE.Object3D,
    private readonly surfaceOf: SurfaceOf,
  ) {}

  /** A mesh that moves once `dt` has been above 0 becomes a platform. */
  update(dt: number): void {
    const seen = new Set<THREE.Mesh>();
    const visit = (object: THREE.Object3D) => {
      if (refusals.includes(object.userData.collides) || object instanceof THREE.SkinnedMesh) {
        return;
      }
      if (object instanceof THREE.Mesh && object.geometry.hasAttribute("position")) {
        seen.add(object);
        this.follow(object, dt);
      }
      object.children.forEach(visit);
    };
    this.root.parent?.updateWorldMatrix(true, false);
    this.root.updateMatrixWorld(true);
    visit(this.root);
    for (const [mesh, { parts }] of this.tracked) {
      if (!seen.has(mesh)) {
        parts.forEach((part) => part.bodies.forEach((body) => body.remove()));
        this.tracked.delete(mesh);
      }
    }
    this.hasBegun ||= dt > 0;
  }

  private follow(mesh: THREE.Mesh, dt: number): void {
    const sources = sourcesOf(mesh);
    const own = this.tracked.get(mesh) ?? { parts: [], sources };
    const instances = mesh instanceof THREE.InstancedMesh ? mesh : undefined;
    const isEdited =
      sources.length !== own.sources.length ||
      sources.some((source, i) => !Object.is(source, own.sources[i]));
    const count = instances?.count ?? 1;
    for (const part of own.parts.splice(isEdited ? 0 : count)) {
      part.bodies.forEach((body) => body.remove());
    }
    this.tracked.set(mesh, Object.assign(own, { sources }));
    let matrix = mesh.matrixWorld;
    for (let i = 0; i < count; ++i) {
      if (instances !== undefined) {
        instances.getMatrixAt(i, (matrix = new THREE.Matrix4()));
        matrix.premultiply(mesh.matrixWorld);
      }
      const part = own.parts[i] as Part | undefined;
      const isSame = part?.matrix.elements.every((was, k) => Object.is(was, matrix.elements[k]));
      if (isSame && !part?.moves) {
        continue;
      }
      const stretch = split(matrix);
      const keepsShape = part?.stretch.elements.every(
        (was, k) => Math.abs(was - stretch.elements[k]) <= 1e-5 * (1 + Math.abs(was)),
      );
      if (part?.moves && keepsShape) {
        const centre = roleOf(mesh) ? this.boxOf(mesh, stretch).position : position;
        part.bodies.forEach((body) => body.move(centre, rotation, dt));
      } else if (!isSame) {
        const moves = part !== undefined && this.hasBegun;
        part?.bodies.splice(0).forEach((body) => body.remove());
        // It is noted first, so that a mesh which is refused is not tried in every frame.
        own.parts[i] = { bodies: [], matrix: matrix.clone(), stretch, moves };
        this.addBodies(mesh, own.parts[i]);
      }
    }
  }

  private boxOf(mesh: THREE.Mesh, stretch: THREE.Matrix4) {
    mesh.geometry.computeBoundingBox();
    const box = mesh.geometry.boundingBox!.clone().applyMatrix4(stretch);
    const down = new THREE.Vector3(0, -1, 0).applyQuaternion(rotation.clone().invert());
    const height = box.getSize(new THREE.Vector3()).multiply(down).manhattanLength();
    if (roleOf(mesh) === "water" && height < 0.01) {
      box.expandByPoint(box.getCenter(new THREE.Vector3()).addScaledVector(down, openWaterDepth));
    }
    return {
      position: box.getCenter(new THREE.Vector3()).applyQuaternion(rotation).add(position),
      halfSize: box.getSize(new THREE.Vector3()).multiplyScalar(0.5).clampScalar(0.005, Infinity),
    };
  }

  private addBodies(mesh: THREE.Mesh, { bodies, stretch, moves }: Part): void {
    const role = roleOf(mesh);
    const solid = moves ? "kinematic" : "static";
    const optionsFor = (material: THREE.Material): BodyOptions => ({
      position,
      rotation,
      kind: role === "water" || role === "ladder" ? "trigger" : solid,
      surface: this.surfaceOf(material, mesh),
      layer: role === undefined ? 0 : roleLayers[role],
    });
    try {
      if (role !== undefined) {
        const options = optionsFor([mesh.material].flat()[0]);
        bodies.push(this.world.addSolid({ ...options, ...this.boxOf(mesh, stretch) }));
        return;
      }
      const points = mesh.geometry.getAttribute("position");
      const point = new THREE.Vector3();
      for (const [material, corners] of cornersOf(mesh)) {
        const positions = new Float32Array(3 * corners.length);
        corners.forEach((corner, i) =>
          point
            .fromBufferAttribute(points, corner)
            .applyMatrix4(stretch)
            .toArray(positions, 3 * i),
        );
        bodies.push(this.world.addMesh({ ...optionsFor(material), positions }));
      }
    } catch (cause) {
      throw new SurefootError(`the mesh "${mesh.name}": ${(cause as Error).message}`, { cause });
    }
  }
}
