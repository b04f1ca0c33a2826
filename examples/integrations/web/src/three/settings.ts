// Settings as objects, so that one can be laid over another.

import { type Settings, SurefootError } from "../index.js";

export type Tree = Readonly<Record<string, unknown>>;

const isTree = (value: unknown): value is Tree =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A settings file may have comments, which JSON.parse refuses. They become blank space. */
function parse(text: string): unknown {
  const stringOrComment = /("(?:[^"\\]|\\.)*")|\/\/.*|\/\*[^]*?\*\//g;
  const blank = (match: string, quoted?: string) => quoted ?? match.replace(/./g, " ");
  try {
    return JSON.parse(text.replace(stringOrComment, blank).trim());
  } catch (cause) {
    throw new SurefootError(`the settings are not JSON: ${(cause as Error).message}`, { cause });
  }
}

export function treeOf(settings: Settings): Tree {
  const tree = typeof settings === "string" ? parse(settings) : settings;
  if (!isTree(tree)) {
    throw new TypeError("settings must be an object, or the text of a settings file");
  }
  return tree;
}

/** `base`, with each field of `over` in place of its own. It shares nothing with `over`. */
export function merged(base: Tree, over: Tree): Tree {
  const own = Object.entries(over).map(([key, value]) => {
    const under = isTree(base[key]) ? base[key] : {};
    return [key, isTree(value) ? merged(under, value) : structuredClone(value)];
  });
  return { ...base, ...Object.fromEntries(own) };
}
