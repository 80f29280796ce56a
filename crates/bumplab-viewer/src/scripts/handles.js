// Things to drag with a mouse or a finger, or to move with the arrow keys.

import { find } from "live/page.js";

/** @import { Figure } from "live/figure.js" */

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** How far one key moves a thing, as a share of the picture. */
const KEY_STEP = 0.04;

/**
 * Calls `move` with each movement of `element`, in shares of the picture's width and height.
 * @param {Figure} figure
 * @param {HTMLElement} element
 * @param {(across: number, down: number) => void} move
 */
export function draggable(figure, element, move) {
  /** @type {PointerEvent | undefined} */
  let last;
  element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    last = event;
  });
  element.addEventListener("lostpointercapture", () => (last = undefined));
  element.addEventListener("pointermove", (event) => {
    if (event.pointerId !== last?.pointerId) return;
    const { clientWidth, clientHeight } = figure.canvas;
    move((event.clientX - last.clientX) / clientWidth, (event.clientY - last.clientY) / clientHeight);
    last = event;
    figure.redraw();
  });
  element.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    move(arrow[0] * KEY_STEP, arrow[1] * KEY_STEP);
    figure.redraw();
  });
}

/**
 * The number in `low..high` that is nearest to `value`.
 * @param {number} value
 * @param {number} low
 * @param {number} high
 * @returns {number}
 */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/** The line between a figure's two pictures. */
export class Divider {
  /** The share of the picture that lies to its left. */
  share = 0;

  /** @param {Figure} figure */
  constructor(figure) {
    const handle = find(figure.root, ".live-divider", HTMLElement);
    /** @param {number} share */
    const place = (share) => {
      this.share = clamp(share, 0, 1);
      handle.style.left = `${this.share * 100}%`;
      handle.ariaValueNow = String(Math.round(this.share * 100));
    };
    place(Number(handle.ariaValueNow) / 100);
    draggable(figure, handle, (across) => place(this.share + across));
    handle.addEventListener("keydown", (event) => {
      if (event.key !== "Home" && event.key !== "End") return;
      event.preventDefault();
      place(Number(event.key === "End"));
      figure.redraw();
    });
  }
}

/** A handle on the picture, such as the light's. Its x runs from -1 to 1 across, and its y down. */
export class Marker {
  x = 0;
  y = 0;
  #figure;
  #handle;

  /**
   * @param {Figure} figure
   * @param {string} selector
   */
  constructor(figure, selector) {
    this.#figure = figure;
    this.#handle = find(figure.root, selector, HTMLElement);
    this.#follow(this.#handle);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  place(x, y) {
    [this.x, this.y] = [clamp(x, -1, 1), clamp(y, -1, 1)];
    Object.assign(this.#handle.style, { left: `${50 + 50 * this.x}%`, top: `${50 + 50 * this.y}%` });
  }

  /** Makes it come to a press anywhere on the picture, too. */
  followPresses() {
    const { canvas } = this.#figure;
    this.#follow(canvas);
    canvas.addEventListener("pointerdown", ({ offsetX, offsetY }) => {
      this.place((2 * offsetX) / canvas.clientWidth - 1, (2 * offsetY) / canvas.clientHeight - 1);
      this.#figure.redraw();
    });
  }

  /** @param {HTMLElement} element */
  #follow(element) {
    draggable(this.#figure, element, (across, down) => this.place(this.x + 2 * across, this.y + 2 * down));
  }
}

/**
 * The light over a plane: a sun to drag, and a slider for its height.
 * @param {Figure} figure
 * @param {"up" | "down"} yRuns Which way y grows in the picture.
 * @returns {() => number[]} Gives the direction to the light, and shows it beside the slider.
 */
export function planeLight(figure, yRuns) {
  const sun = new Marker(figure, ".live-sun");
  sun.followPresses();
  sun.place(Number(figure.root.dataset.x), Number(figure.root.dataset.y));
  return () => {
    const light = [sun.x, yRuns === "up" ? -sun.y : sun.y, figure.value("height")];
    figure.report("height", `L = (${light.map((component) => component.toFixed(2)).join(", ")})`);
    return light;
  };
}
