// Turns the C header into TypeScript: a class for each struct, the constants and the functions.

const scalars = {
  int32_t: { bytes: 4, view: "i32" },
  uint32_t: { bytes: 4, view: "u32" },
  uint64_t: { bytes: 8, view: "u64" },
  float: { bytes: 4, view: "f32" },
  double: { bytes: 8, view: "f64" },
};
const pointer = scalars.uint32_t;

const camelCase = (name) => name.replace(/_(\w)/g, (_, letter) => letter.toUpperCase());
const roundUp = (offset, bytes) => Math.ceil(offset / bytes) * bytes;

/** The fields of a struct, at their offsets on wasm32. Any other type is a pointer. */
function layOut(body) {
  let end = 0;
  const fields = body
    .split(";")
    .slice(0, -1)
    .map((text) => {
      const [, name, count] = /\(\*(\w+)\)/.exec(text) ?? /(\w+)(?:\[(\d+)\])?\s*$/.exec(text);
      const type = (!text.includes("*") && scalars[text.trim().split(/\s/)[0]]) || pointer;
      const field = { name, count: Number(count ?? 1), offset: roundUp(end, type.bytes), ...type };
      end = field.offset + field.count * field.bytes;
      return field;
    });
  return { fields, end, bytes: roundUp(end, Math.max(...fields.map((field) => field.bytes))) };
}

function accessorsOf({ name, count, offset, bytes, view }) {
  const key = camelCase(name);
  const index = `(this.at + ${offset}) >>> ${Math.log2(bytes)}`;
  const shape = { 3: "Vector", 4: "Quaternion" }[count];
  if (shape) {
    return `get ${key}(): ${shape} { return read${shape}(heap.${view}, ${index}); }
  set ${key}(value: ${shape}Like) { write${shape}(heap.${view}, ${index}, value, "${key}"); }`;
  }
  if (count > 1) {
    const numbers = `heap.${view}.subarray(${index}, (${index}) + ${count})`;
    return `get ${key}(): number[] { return [...${numbers}]; }`;
  }
  const type = view === "u64" ? "bigint" : "number";
  const value = /^[iu]32/.test(view) ? `whole(value, "${key}")` : "value";
  return `get ${key}(): ${type} { return heap.${view}[${index}]; }
  set ${key}(value: ${type}) { heap.${view}[${index}] = ${value}; }`;
}

/** Gives the TypeScript, and C++ that checks the offsets. */
export function bindingsOf(header) {
  const code = header.replace(/\/\/.*|^#.*/gm, "");
  const lines = [
    'import { heap, Struct } from "../native/memory.js";',
    'import * as values from "../native/values.js";',
    'import type { Quaternion, QuaternionLike, Vector, VectorLike } from "../native/values.js";',
    "const { readQuaternion, readVector, whole, writeQuaternion, writeVector } = values;",
  ];
  const checks = [];
  for (const [, name, value] of code.matchAll(/SUREFOOT_(\w+) = (\d+)/g)) {
    lines.push(`export const ${name} = ${value};`);
  }
  for (const [, name, body] of code.matchAll(/typedef struct Surefoot(\w+) \{(.*?)\}/gs)) {
    const { fields, end, bytes } = layOut(body);
    lines.push(`export class ${name} extends Struct {\n  static readonly bytes = ${bytes};`);
    const offsets = fields.map((field) => `${camelCase(field.name)}: ${field.offset}`);
    lines.push(`  static readonly offsets = { ${offsets.join(", ")} };`);
    lines.push(...fields.map((field) => `  ${accessorsOf(field)}`), "}");
    checks.push(
      `static_assert(sizeof(Surefoot${name}) == ${end}, "padding would hide a later field");`,
      ...fields.map((f) => `static_assert(offsetof(Surefoot${name}, ${f.name}) == ${f.offset});`),
    );
  }
  const functions = [...code.matchAll(/SUREFOOT_C_API[^;(]*?(\w+)\(([^)]*)\);/g)];
  lines.push("export interface Functions {");
  for (const [, name, list] of functions) {
    const parameters =
      list === "void"
        ? []
        : list.split(",").map((text) => {
            const type = /uint64_t \w/.test(text) ? "bigint" : "number";
            return `${/(\w+)(\[\d+\])?$/.exec(text)[1]}: ${type}`;
          });
    lines.push(`  ${name}: (${parameters.join(", ")}) => number;`);
  }
  return { typescript: `${lines.join("\n")}\n}\n`, checks: checks.join("\n") };
}
