// Runs in the browser: draws a painted limb from all round, and counts the wrong pixels.

import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

import { RADIUS } from './limb.js';

const VIEWS = 12;
/** The share of the limb's width that is judged. Views are 30° apart, and each judges 47°. */
const JUDGED = 0.4;
/** Levels by which a channel may stray. */
const SLACK = 4;

const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });

/**
 * @param {THREE.Scene} scene
 * @param {number} view
 * @param {number} width in pixels
 * @param {[number, number]} heights the bottom and top of the picture
 */
function draw(scene, view, width, [bottom, top]) {
  // Half a pixel aside, so that one view has a column of pixels right on the cut, where bleeding is worst.
  const aside = RADIUS / width;
  const camera = new THREE.OrthographicCamera(aside - RADIUS, aside + RADIUS, top, bottom, 0, 4);
  const angle = (2 * Math.PI * view) / VIEWS;
  camera.position.set(2 * Math.sin(angle), 0, 2 * Math.cos(angle));
  camera.lookAt(0, 0, 0);
  const height = Math.round((width * (top - bottom)) / (2 * RADIUS));
  renderer.setSize(width, height, false);
  renderer.render(scene, camera);
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  context.drawImage(renderer.domElement, 0, 0);
  return context;
}

/**
 * Judges a white joint with red rings, whose neighbours have no red in them, and adds lit pictures
 * of it to the page.
 * @param {{url: string, title: string, span: [number, number], rings: number[], widths: number[]}} model
 *   `span` is the joint's range of heights, `rings` the height of each ring, and `widths` the
 *   pixels across the limb at which it is judged
 * @returns {Promise<{judged: number, gaps: number, foreign: number}[]>} numbers of pixels, for each width
 */
export async function inspect({ url, title, span, rings, widths }) {
  const scene = new THREE.Scene().add((await new GLTFLoader().loadAsync(url)).scene);
  const limb = /** @type {THREE.SkinnedMesh} */ (scene.getObjectByProperty('isSkinnedMesh', true));
  const material = /** @type {THREE.MeshPhysicalMaterial} */ (limb.material);
  const { map, specularIntensityMap, roughnessMap, normalMap } = material;
  if (!(map && specularIntensityMap && roughnessMap && normalMap)) throw new Error('a map is missing');

  const sun = new THREE.DirectionalLight(0xffffff, 1.6);
  scene.add(sun, new THREE.AmbientLight(0xffffff, 1.4));
  document.body.append(Object.assign(document.createElement('p'), { textContent: title }));
  for (let view = 0; view < VIEWS; view++) {
    sun.position.setFromSphericalCoords(1, 1.3, (2 * Math.PI * view) / VIEWS + 0.5);
    document.body.append(draw(scene, view, 176, [span[0] - 0.15, span[1] + 0.15]).canvas);
  }

  limb.material = new THREE.MeshBasicMaterial({ map });
  return widths.map((width) => {
    const counts = { judged: 0, gaps: 0, foreign: 0 };
    for (let view = 0; view < VIEWS; view++) {
      const context = draw(scene, view, width, span);
      const [columns, height] = [width * JUDGED, context.canvas.height];
      const { data } = context.getImageData((width - columns) / 2, 0, columns, height);
      const ringRows = rings.map((y) => Math.floor(((span[1] - y) / (span[1] - span[0])) * height));
      for (let pixel = 0; pixel < columns * height; pixel++) {
        const [red, green] = data.subarray(4 * pixel);
        counts.judged++;
        if (red < 255 - SLACK) counts.foreign++;
        if (green > SLACK && ringRows.includes(Math.floor(pixel / columns))) counts.gaps++;
      }
    }
    return counts;
  });
}
