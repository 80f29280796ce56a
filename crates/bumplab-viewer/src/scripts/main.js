// Brings the page's live figures to life, or says why it cannot.

import { directions } from "live/directions.js";
import { disc } from "live/disc.js";
import { domes } from "live/domes.js";
import { acceptDrops } from "live/files.js";
import { openDevice } from "live/gpu.js";
import { find } from "live/page.js";
import { loadScene } from "live/scene.js";
import { shape } from "live/shape.js";
import { slopes } from "live/slopes.js";

/**
 * @param {string} kind
 * @returns {HTMLElement[]}
 */
function figures(kind = "") {
  return [...document.querySelectorAll("figure")].filter(({ dataset }) => dataset.live && (!kind || dataset.live === kind));
}

/**
 * A figure that is off is not displayed, and so does not draw.
 * @param {"on" | "off"} state
 * @param {string} status
 */
function tell(state, status) {
  for (const root of figures()) {
    root.dataset.state = state;
    find(root, ".live-status", HTMLElement).textContent = status;
  }
}

/** @returns {Promise<never>} */
async function run() {
  const device = await openDevice();
  for (const root of figures("directions")) directions(root, device);
  for (const root of figures("domes")) domes(root, device);
  for (const root of figures("disc")) disc(root, device);
  if (document.querySelector("#live-scene")) {
    const [scene, shapes] = [await loadScene(device), figures("shape")];
    for (const root of figures("slopes")) slopes(root, device, scene);
    for (const root of shapes) shape(root, device, scene);
    if (shapes.length > 0) acceptDrops(shapes, scene.materials);
  }
  tell("on", "");
  await device.lost;
  throw new Error("the browser lost its GPU. Reload the page to try again");
}

run().catch((error) => tell("off", `There is no live figure here, only still pictures, because ${error.message}.`));
