// The disc of noise, drawn afresh for every frame that the display shows.

import { Figure } from "live/figure.js";
import { painter } from "live/gpu.js";
import { program } from "live/program.js";

/** A longer gap between frames, in seconds, means that the figure was out of sight. */
const LONGEST_FRAME = 0.25;
/** The seeds of the hash menu's choices. A negative one stands for the sine hash. */
const SEEDS = [-1, 1];

/**
 * @param {HTMLElement} root
 * @param {GPUDevice} device
 */
export function disc(root, device) {
  let [time, drawnAt] = [0, Infinity];
  const figure = new Figure(root, device, (target, now) => {
    if (play.checked) {
      time += Math.min(Math.max(now - drawnAt, 0) / 1000, LONGEST_FRAME);
      slider.valueAsNumber = time % orbit;
      figure.redraw();
    }
    drawnAt = play.checked ? now : Infinity;
    figure.report("time", `${time.toFixed(1)} s`);
    figure.report("octaves", String(figure.value("octaves")));
    const choices = ["octaves", "stage", "true-normal"].map((name) => figure.value(name));
    paint()(target, [target.width, target.height, time, SEEDS[figure.value("hash")], ...choices]);
  });
  const paint = program(figure, device, (module) => painter(device, module));
  const [play, slider] = [figure.input("play"), figure.input("time")];
  play.checked = !matchMedia("(prefers-reduced-motion: reduce)").matches;

  // The slider spans the light's present orbit, so the drift never has to jump back.
  const orbit = Number(slider.max);
  slider.addEventListener("input", () => {
    play.checked = false;
    time = Math.floor(time / orbit) * orbit + slider.valueAsNumber;
  });
}
