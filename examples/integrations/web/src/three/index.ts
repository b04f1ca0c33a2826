// Surefoot in three.js.

export { Actor, type ActorInput, type ActorOptions } from "./actor.js";
export type { SurfaceOf } from "./colliders.js";
export { defaultCharacter, defaultSurfaces } from "./defaults.js";
export { Level, type LevelOptions } from "./level.js";
export { Model, type ModelOptions, type Rigged } from "./model.js";
