// An eye that circles its target. To the reader, who keeps the light, it is the shape that turns.

import { clamp } from "live/handles.js";

/** @import { Shape } from "live/page.js" */

const QUARTER_TURN = Math.PI / 2;

export class Orbit {
  /** @param {Shape<unknown>["shot"]} shot */
  constructor({ eye, target }) {
    const [x, y, z] = eye.map((coordinate, axis) => coordinate - target[axis]);
    this.target = target;
    this.distance = Math.hypot(x, y, z);
    this.yaw = Math.atan2(x, z);
    this.pitch = Math.atan2(y, Math.hypot(x, z));
  }

  /**
   * A drag across the whole picture is half a turn.
   * @param {number} across
   * @param {number} down
   */
  turn(across, down) {
    this.yaw -= across * Math.PI;
    this.pitch = clamp(this.pitch + down * Math.PI, -QUARTER_TURN, QUARTER_TURN);
  }

  /**
   * The picture's right and up, and the way back to the eye.
   * @returns {number[][]}
   */
  axes() {
    const [sinYaw, cosYaw, sinPitch, cosPitch] = [this.yaw, this.pitch].flatMap((angle) => [Math.sin(angle), Math.cos(angle)]);
    return [
      [cosYaw, 0, -sinYaw],
      [-sinYaw * sinPitch, cosPitch, -cosYaw * sinPitch],
      [sinYaw * cosPitch, sinPitch, cosYaw * cosPitch],
    ];
  }

  /** @returns {number[]} */
  eye() {
    return this.axes()[2].map((back, axis) => this.target[axis] + back * this.distance);
  }

  /**
   * The light for its handle's place: behind the eye at the middle, and to one side at an edge.
   * @param {{ x: number, y: number }} sun
   * @returns {number[]}
   */
  toLight({ x, y }) {
    const [angle, bearing] = [Math.hypot(x, y) * QUARTER_TURN, Math.atan2(-y, x)];
    const shares = [Math.sin(angle) * Math.cos(bearing), Math.sin(angle) * Math.sin(bearing), Math.cos(angle)];
    return [0, 1, 2].map((axis) => dot(shares, this.axes().map((vector) => vector[axis])));
  }

  /**
   * The inverse of {@link toLight}.
   * @param {number[]} toLight
   * @returns {[number, number]}
   */
  sunFor(toLight) {
    const [right, up, back] = this.axes().map((axis) => dot(axis, toLight));
    const [reach, bearing] = [Math.atan2(Math.hypot(right, up), back) / QUARTER_TURN, Math.atan2(up, right)];
    return [reach * Math.cos(bearing), -reach * Math.sin(bearing)];
  }
}

/**
 * @param {number[]} a
 * @param {number[]} b
 * @returns {number}
 */
function dot(a, b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
