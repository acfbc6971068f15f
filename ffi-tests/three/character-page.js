// Runs in the browser: draws whole characters from all round, and compares their pixels.

import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const VIEWS = 4;
/** Levels by which a channel may stray before its pixel counts as changed. */
const SLACK = 16;

const renderer = new THREE.WebGLRenderer({ alpha: true, preserveDrawingBuffer: true });

/** @typedef {{ middle: number, side: number, pixels: number }} Frame a square about a height, and its size */

/**
 * A material's colours as they are at one mip level.
 * @param {THREE.MeshStandardMaterial} material @param {number} level
 */
function atLevel({ map, side }, level) {
  const unlit = new THREE.MeshBasicMaterial({ map, side });
  unlit.customProgramCacheKey = () => `level ${level}`;
  unlit.onBeforeCompile = (shader) => {
    const sample = `diffuseColor *= textureLod(map, vMapUv, ${level}.0);`;
    shader.fragmentShader = shader.fragmentShader.replace('#include <map_fragment>', sample);
  };
  return unlit;
}

/** @param {string} url @param {number} [level] if given, it is unlit and shows this mip level */
async function load(url, level) {
  const scene = new THREE.Scene().add((await new GLTFLoader().loadAsync(url)).scene);
  scene.traverse((part) => {
    if (!(part instanceof THREE.Mesh)) return;
    part.frustumCulled = false;
    if (level !== undefined) part.material = atLevel(part.material, level);
  });
  // Low and to one side, so that wrong normals show.
  const sun = new THREE.DirectionalLight(0xffffff, 2.4);
  scene.add(sun, new THREE.AmbientLight(0xffffff, 0.7));
  return { scene, sun };
}

/** @param {Awaited<ReturnType<typeof load>>} model @param {number} view @param {Frame} frame */
function draw({ scene, sun }, view, { middle, side, pixels }) {
  const [half, angle] = [side / 2, (2 * Math.PI * view) / VIEWS];
  const camera = new THREE.OrthographicCamera(-half, half, middle + half, middle - half, 0, 8);
  camera.position.set(4 * Math.sin(angle), 0, 4 * Math.cos(angle));
  camera.lookAt(0, 0, 0);
  sun.position.setFromSphericalCoords(1, 1.1, angle + 0.8);
  renderer.setSize(pixels, pixels, false);
  renderer.render(scene, camera);
  const canvas = Object.assign(document.createElement('canvas'), { width: pixels, height: pixels });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  context.drawImage(renderer.domElement, 0, 0);
  return { canvas, levels: context.getImageData(0, 0, pixels, pixels).data };
}

/** @param {string} title @param {HTMLCanvasElement[]} canvases */
function show(title, canvases) {
  document.body.append(Object.assign(document.createElement('p'), { textContent: title }), ...canvases);
  for (const canvas of canvases) canvas.style.width = '400px';
}

/**
 * Compares two lit models, inside and outside the heights that were painted.
 * @param {{ before: string, after: string, title: string, frame: Frame, painted: [number, number] }} job
 * @returns {Promise<{ judged: number, changed: number, painted: number }>} numbers of pixels
 */
export async function compare({ before, after, title, frame, painted: [low, high] }) {
  const models = [await load(before), await load(after)];
  const [counts, canvases] = [{ judged: 0, changed: 0, painted: 0 }, /** @type {HTMLCanvasElement[]} */ ([])];
  for (let view = 0; view < VIEWS; view++) {
    const [old, now] = models.map((model) => draw(model, view, frame));
    canvases.push(...(view === 0 ? [old.canvas, now.canvas] : [now.canvas]));
    for (let at = 0; at < old.levels.length; at += 4) {
      if (old.levels[at + 3] === 0) continue;
      const height = frame.middle + frame.side * (0.5 - (Math.floor(at / 4 / frame.pixels) + 0.5) / frame.pixels);
      const differs = [0, 1, 2].some((channel) => Math.abs(old.levels[at + channel] - now.levels[at + channel]) > SLACK);
      if (height > low && height < high) {
        counts.painted += Number(differs);
      } else {
        counts.judged++;
        counts.changed += Number(differs);
      }
    }
  }
  show(title, canvases);
  return counts;
}

/**
 * Counts the pixels of an unlit model that are not red at a mip level.
 * @param {{ url: string, level: number, title: string, frame: Frame }} job
 */
export async function countForeign({ url, level, title, frame }) {
  const [model, counts] = [await load(url, level), { judged: 0, foreign: 0 }];
  const views = Array.from({ length: VIEWS }, (_, view) => draw(model, view, frame));
  for (const { levels } of views) {
    for (let at = 0; at < levels.length; at += 4) {
      const [red, green, blue, alpha] = levels.subarray(at);
      if (alpha === 0) continue;
      counts.judged++;
      counts.foreign += Number(Math.max(255 - red, green, blue) > SLACK);
    }
  }
  show(title, views.map((view) => view.canvas));
  return counts;
}
