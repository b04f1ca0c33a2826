// Settings with which a level and a character work at once.

import { voiceNames } from "./voices.js";

/** The collision layer of each `userData.role`. */
export const roleLayers = { water: 2, ladder: 3, one_way: 4 };

/** What an Actor's own settings are laid over. */
export const defaultCharacter = {
  layers: Object.fromEntries(Object.entries(roleLayers).map(([role, layer]) => [role, [layer]])),
  feet: { impact: "footstep", landing: { type: "landing" } },
  jump_impact: { type: "jump" },
};

const puff = (prefab: string) => [{ prefab, random_spin: true, lifetime: 1 }];
const scuff = { decal: { prefabs: ["scuff"] } };
const marks: Record<string, object> = {
  snow: { decal: { prefabs: ["snow_print"] }, spawns: puff("powder") },
  sand: { decal: { prefabs: ["print"] }, spawns: puff("dust") },
  dirt: { decal: { prefabs: ["print"] }, spawns: puff("dust") },
  water: { coating: { prints: 6, decal: { prefabs: ["wet_print"] } }, spawns: puff("splash") },
};

/** A sound and a print for stone, wood, metal, ice, snow, sand, water, grass and dirt. */
export const defaultSurfaces = {
  types: Object.fromEntries(voiceNames.map((name) => [name, { footstep: name }])),
  effects: Object.fromEntries(
    voiceNames.map((name) => {
      const clips = [1, 2, 3].map((variant) => `${name}_${variant}`);
      const audio = { clips, volume: [0.7, 0.9], pitch: [0.95, 1.05] };
      return [name, { audio, ...(marks[name] ?? scuff) }];
    }),
  ),
  fallback_type: "stone",
  fallback_impact: "footstep",
  fallback_allows_decals: true,
  decals: { lifetime: 12, fade_speed: 0.25 },
};
