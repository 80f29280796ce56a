// The lab's domes, under a light that the reader drags.

import { Figure } from "live/figure.js";
import { painter } from "live/gpu.js";
import { Divider, planeLight } from "live/handles.js";
import { program } from "live/program.js";

/**
 * @param {HTMLElement} root
 * @param {GPUDevice} device
 */
export function domes(root, device) {
  const figure = new Figure(root, device, (target) => {
    const green = figure.value("flip") ? -1 : 1;
    const mapOnLeft = Number(root.dataset.left === "map");
    paint()(target, [...toLight(), target.width, divider.share, green, figure.value("normals"), mapOnLeft]);
  });
  const paint = program(figure, device, (module) => painter(device, module));
  const divider = new Divider(figure);
  const toLight = planeLight(figure, "down");
}
