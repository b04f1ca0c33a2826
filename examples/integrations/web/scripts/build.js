// Builds dist/: the C API as WebAssembly, its bindings, and the TypeScript.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";

import zopfli from "@gfx/zopfli";

import { bindingsOf } from "./bindings.js";

const here = path.resolve(import.meta.dirname, "..");
const root = path.resolve(here, "../../..");
const include = path.join(root, "include");
const out = path.join(root, "build/web");
const wasm = path.join(out, "surefoot.wasm");

// GLM and nlohmann/json are looked for here, after Emscripten's own headers.
const folders = process.env.SUREFOOT_WEB_INCLUDES?.split(path.delimiter) ?? [
  "/usr/include",
  "/usr/local/include",
  "/opt/homebrew/include",
];
const common = ["-msimd128", "-fwasm-exceptions"];
const compiling = [
  ...common,
  ...["-std=c++20", "-ffp-contract=off", "-DNDEBUG", `-I${include}`],
  ...folders.flatMap((folder) => ["-idirafter", folder]),
];

async function emscripten(args) {
  const child = spawn("em++", args, { cwd: out, stdio: ["ignore", 2, 2] });
  child.on("error", () => {
    console.error("em++ was not found. Install Emscripten 4, or run cmake/quickstart.sh web.");
    process.exit(1);
  });
  const [code] = await once(child, "close");
  if (code !== 0) {
    process.exit(1);
  }
}

const timeOf = (file) => fs.statSync(path.resolve(out, file), { throwIfNoEntry: false })?.mtimeMs;
const isNewer = (file, sources) => sources.every((source) => timeOf(source) <= timeOf(file));

/** Writes a file only if that changes it, so that its time says when it last did. */
function keep(name, text) {
  if (timeOf(name) === undefined || fs.readFileSync(path.join(out, name), "utf8") !== text) {
    fs.writeFileSync(path.join(out, name), text);
  }
}

async function compile(name, flags, code) {
  const args = [...compiling, ...flags, "-flto", "-MMD", "-c", `${name}.cpp`, "-o", `${name}.o`];
  keep(`${name}.cpp`, `// ${args.join(" ")}\n${code}\n`);
  const list = path.join(out, `${name}.d`);
  const sources = fs.existsSync(list) && fs.readFileSync(list, "utf8").match(/\S+\.(.pp|inl|h)\b/g);
  if (!sources || !isNewer(`${name}.o`, sources)) {
    console.error(`Compiling the ${name} to WebAssembly, which takes about a minute.`);
    await emscripten(args);
  }
}

/** The C functions that the TypeScript calls. The others are left out of the module. */
function calledFunctions() {
  const folder = path.join(here, "src");
  const files = fs.readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".ts"));
  const code = files.map((file) => fs.readFileSync(path.join(folder, file), "utf8")).join();
  return [...new Set(code.match(/(?<=\bc\.)(surefoot_\w+|malloc|free|mallinfo)/g))].sort();
}

const bindings = bindingsOf(fs.readFileSync(path.join(include, "surefoot/c/surefoot.h"), "utf8"));
fs.mkdirSync(out, { recursive: true });
// A tick throws only when memory runs out, so it needs no code for unwinding.
await Promise.all([
  compile("tick", ["-Os", "-fignore-exceptions"], `#include "${import.meta.dirname}/hot.cpp"`),
  compile("api", ["-Oz"], `#include <surefoot/c/implementation.hpp>\n${bindings.checks}`),
]);
keep("exports.json", JSON.stringify(calledFunctions().map((name) => `_${name}`)));
if (!isNewer(wasm, ["tick.o", "api.o", "exports.json"])) {
  await emscripten([
    ...[...common, "-Oz", "tick.o", "api.o", "-o", wasm, "--no-entry", "-sSTANDALONE_WASM"],
    ...["-sALLOW_MEMORY_GROWTH", "-sSTACK_SIZE=1MB", "-sEXPORTED_FUNCTIONS=@exports.json"],
  ]);
}
if (!isNewer(`${wasm}.gz`, [wasm])) {
  fs.writeFileSync(
    `${wasm}.gz`,
    await zopfli.gzipAsync(fs.readFileSync(wasm), { numiterations: 3 }),
  );
}

// The module is embedded, so that no bundler or server has to find a second file.
const packed = fs.readFileSync(`${wasm}.gz`, "base64");
const generated = path.join(here, "src/generated");
fs.mkdirSync(generated, { recursive: true });
fs.writeFileSync(path.join(generated, "api.ts"), bindings.typescript);
fs.writeFileSync(path.join(generated, "module.ts"), `export default "${packed}" as string;\n`);
fs.rmSync(path.join(here, "dist"), { recursive: true, force: true });
const tsc = path.join(here, "node_modules/typescript/bin/tsc");
// The comments are shipped once, with the types.
for (const flags of [["--emitDeclarationOnly"], ["--removeComments", "--declaration", "false"]]) {
  execFileSync(process.execPath, [tsc, "-p", here, ...flags], { stdio: ["ignore", 2, 2] });
}
fs.copyFileSync(path.join(root, "LICENSE"), path.join(here, "dist/LICENSE"));
