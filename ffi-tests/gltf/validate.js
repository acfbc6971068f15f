// @ts-check
// Runs the program on the built-in creature and on every model in $SINEW_TEST_DATA/gltf, and puts
// each .glb that it writes through the Khronos validator.
//
//   SINEW=path/to/sinew npm test

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import validator from "gltf-validator";

/** @typedef {{ severity: number, code: string, pointer?: string, message: string }} Message */

const program = process.env.SINEW ?? "../../target/debug/sinew";

/** @param {string[]} args */
function sinew(...args) {
  execFileSync(resolve(program), args, { stdio: "pipe" });
}

/** @param {string} label @param {string} path */
async function validate(label, path) {
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(path)), { maxIssues: 0 });
  /** @type {Message[]} */
  const errors = issues.messages.filter((/** @type {Message} */ message) => message.severity === 0);
  console.log(`${label}: ${errors.length} errors, ${issues.numWarnings} warnings`);
  for (const { code, pointer, message } of errors.slice(0, 5)) console.log(`  ${code} at ${pointer}: ${message}`);
  if (errors.length > 0) process.exitCode = 1;
}

/** @param {string} folder @param {string} [model] the built-in creature if left out */
async function exercise(folder, model) {
  const [name, shown, out] = [basename(model ?? "creature"), join(folder, "model.glb"), join(folder, "out.glb")];
  sinew("demo", ...(model ? [model] : []), "-o", folder);
  await validate(`demo ${name}`, shown);
  const strokes = join(folder, "strokes.json");
  const stroke = { joint: "joint1", points: [[0.9, 0.5], [0.1, 0.5]], radius: 6, albedo: "#ff0000", gloss: 0.8 };
  writeFileSync(strokes, JSON.stringify({ strokes: [stroke] }));
  for (const [command, ...options] of [
    ["pose", "--look", "joint1=1,2,3"],
    ["bind"],
    ["unwrap", "--size", "256"],
    ["paint", "--strokes", strokes],
  ]) {
    sinew(command, model ?? shown, ...options, "-o", out);
    await validate(`${command} ${name}`, out);
  }
}

/** @returns {string[]} */
function outsideModels() {
  if (!process.env.SINEW_TEST_DATA) {
    console.log("SINEW_TEST_DATA is not set: checking the creature alone");
    return [];
  }
  const folder = join(process.env.SINEW_TEST_DATA, "gltf");
  const names = readdirSync(folder).filter((name) => /\.(glb|gltf)$/.test(name));
  if (names.length === 0) throw new Error(`${folder} holds no model`);
  return names.map((name) => join(folder, name));
}

const folder = mkdtempSync(join(tmpdir(), "sinew-gltf-"));
try {
  for (const model of [undefined, ...outsideModels()]) await exercise(folder, model);
} finally {
  rmSync(folder, { recursive: true });
}
