// The C API knows a name only by its id, so the names are remembered here.

import { Arena, c } from "./memory.js";

const names = new Map<number, string>();

export function idOf(name: string | undefined, what: string): number {
  if (name === undefined || name === "") {
    return 0;
  }
  const id = Arena.with((arena) => c.surefoot_id(arena.text(name, what))) >>> 0;
  names.set(id, name);
  return id;
}

export function nameOf(id: number): string | undefined {
  return names.get(id);
}

/** The contents of a settings file, as an object or as its text. */
export type Settings = Readonly<Record<string, unknown>> | string;

/** The text of a settings file, whose names it learns. An object needs no format or version. */
export function jsonOf(settings: Settings, format: string): string {
  if (typeof settings !== "string" && (typeof settings !== "object" || settings === null)) {
    throw new TypeError("settings must be an object, or the text of a settings file");
  }
  const json =
    typeof settings === "string" ? settings : JSON.stringify({ format, version: 1, ...settings });
  for (const [quoted] of json.matchAll(/"(?:[^"\\\n]|\\.)*"/g)) {
    try {
      idOf(JSON.parse(quoted), "a name");
    } catch {
      // It was in a comment, or else the reader of the settings says what is wrong with it.
    }
  }
  return json;
}
