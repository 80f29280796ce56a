// The disc of directions, with a ring that reads the colour that the GPU drew under it.

import { Figure } from "live/figure.js";
import { painter } from "live/gpu.js";
import { Marker, clamp } from "live/handles.js";
import { program } from "live/program.js";

/**
 * @param {HTMLElement} root
 * @param {GPUDevice} device
 */
export function directions(root, device) {
  const figure = new Figure(root, device, (target) => {
    paint()(target, [target.width]);
    const { x, y } = ring;
    const z2 = 1 - x * x - y * y;
    figure.report("normal", z2 < 0 ? "none, off the disc" : `(${[x, y, Math.sqrt(z2)].map((part) => part.toFixed(2)).join(", ")})`);
    figure.report("colour", z2 < 0 ? "none" : `(${colourAt(figure.canvas, x, y).join(", ")})`);
  });
  const paint = program(figure, device, (module) => painter(device, module));
  const ring = new Marker(figure, ".live-probe");
  ring.followPresses();
  ring.place(0, 0);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number} x From -1 to 1 across it.
 * @param {number} y From -1 to 1 down it.
 * @returns {number[]}
 */
function colourAt(canvas, x, y) {
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
  const [column, row] = [x, y].map((part) => clamp(Math.floor(((part + 1) / 2) * canvas.width), 0, canvas.width - 1));
  context.drawImage(canvas, -column, -row);
  return [...context.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
}
