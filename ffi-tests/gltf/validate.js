// @ts-check
// Runs the program on the built-in creature, on the tests' small models and on those in
// $SINEW_TEST_DATA, and puts each .glb that it writes through the Khronos validator.
//
//   SINEW=path/to/sinew npm test

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import validator from "gltf-validator";

/** @typedef {{ severity: number, code: string, pointer?: string, message: string }} Message */

const program = process.env.SINEW ?? "../../target/debug/sinew";
const smallModels = "../../tools/cli/tests/faults/gltf";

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
    ["unwrap", "--layout", "packed", "--size", "256"],
    ["paint", "--strokes", strokes],
  ]) {
    sinew(command, model ?? shown, ...options, "-o", out);
    await validate(`${command} ${name}`, out);
  }
}

/** Each kind of file in the tests, through each edit that suits it. @param {string} folder */
async function exerciseSmallModels(folder) {
  const out = join(folder, "out.glb");
  for (const model of modelsIn(smallModels)) {
    // It is not valid itself: its positions claim bounds that they do not have.
    if (basename(model) === "shared-vertices.gltf") continue;
    const edits = isSkinned(model)
      ? ["grid", "packed"].map((layout) => ["unwrap", "--layout", layout, "--size", "64"])
      : [["bind", "--resolution", "16"]];
    for (const [command, ...options] of edits) {
      sinew(command, model, ...options, "-o", out);
      await validate(`${command} ${options.join(" ")} ${basename(model)}`, out);
    }
  }
}

/** The main job, with no flags, on a real character. @param {string} folder @param {string} model */
async function exerciseCharacter(folder, model) {
  const [name, out, strokes] = [basename(model), join(folder, "out.glb"), join(folder, "strokes.json")];
  sinew("demo", model, "-o", folder);
  await validate(`demo ${name}`, join(folder, "model.glb"));
  const stroke = { surface: [[0, 1, 0]], radius: 0.4, albedo: "#ff0000", gloss: 0.8, normal: [0.3, 0, 1] };
  writeFileSync(strokes, JSON.stringify({ strokes: [stroke] }));
  sinew("paint", model, "--strokes", strokes, "-o", out);
  await validate(`paint ${name}`, out);
}

/** @param {string} path */
function isSkinned(path) {
  const bytes = readFileSync(path);
  const text = path.endsWith(".glb") ? bytes.subarray(20, 20 + bytes.readUInt32LE(12)) : bytes;
  return JSON.parse(text.toString()).nodes.some((/** @type {object} */ node) => "skin" in node);
}

/** @param {string} folder */
function modelsIn(folder) {
  const names = readdirSync(folder).filter((name) => /\.(glb|gltf)$/.test(name));
  if (names.length === 0) throw new Error(`${folder} holds no model`);
  return names.map((name) => join(folder, name));
}

const folder = mkdtempSync(join(tmpdir(), "sinew-gltf-"));
try {
  await exercise(folder);
  await exerciseSmallModels(folder);
  const data = process.env.SINEW_TEST_DATA;
  if (data) {
    for (const model of modelsIn(join(data, "gltf"))) await exercise(folder, model);
    for (const model of modelsIn(join(data, "characters")).filter(isSkinned)) await exerciseCharacter(folder, model);
  } else {
    console.log("SINEW_TEST_DATA is not set: other people's models are skipped");
  }
} finally {
  rmSync(folder, { recursive: true });
}
