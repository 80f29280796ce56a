// A height map, the normals that it gives, and those normals under a light that the reader drags.

import { Figure } from "live/figure.js";
import { painter } from "live/gpu.js";
import { planeLight } from "live/handles.js";
import { program } from "live/program.js";

/** @import { Scene } from "live/scene.js" */

/**
 * @param {HTMLElement} root
 * @param {GPUDevice} device
 * @param {Scene} scene
 */
export function slopes(root, device, { materials, shapes }) {
  const heights = materials.worn(shapes[0].parts[0].material, "height");
  if (!heights) throw new Error("the page has no height map");
  const figure = new Figure(root, device, (target) => {
    const percent = figure.value("depth");
    figure.report("depth", `${percent}% of the width`);
    paint()(target, [...toLight(), target.width, percent / 100, figure.value("show")]);
  });
  const paint = program(figure, device, (module) => painter(device, module, [heights.texture.createView()]));
  const toLight = planeLight(figure, "up");
}
