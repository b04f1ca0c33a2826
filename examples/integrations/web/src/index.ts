// Surefoot for any engine, or for none.

export { Character, type CharacterOptions, type Target } from "./character.js";
export type { CharacterInfo, Line, Place } from "./character-state.js";
export { Batch, Crowd } from "./crowd.js";
export { SurefootError } from "./error.js";
export type { Ability, CharacterEvent } from "./events.js";
export { Figure, type FigureClip, jointSize, Rig, type RigOptions } from "./figure.js";
export { type Input, packInput, unpackInput } from "./input.js";
export { usedBytes } from "./leaks.js";
export type { Settings } from "./native/names.js";
export type { Quaternion, QuaternionLike, Vector, VectorLike } from "./native/values.js";
export { follow, packRemote, predict, receive, reconcile } from "./online.js";
export { type Effect, Surfaces } from "./surfaces.js";
export { type ClipAdvice, Walker } from "./walker.js";
export type { Body, BodyOptions, Hit, MeshOptions, SolidOptions } from "./world.js";
export { World } from "./world.js";
