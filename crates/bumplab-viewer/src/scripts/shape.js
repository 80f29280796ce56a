// A shape that the reader turns, with a technique on each side of a divider.

import { Figure } from "live/figure.js";
import { listMaps } from "live/files.js";
import { Divider, Marker, draggable } from "live/handles.js";
import { Orbit } from "live/orbit.js";
import { find } from "live/page.js";
import { program } from "live/program.js";
import { DISPLACE, Renderer } from "live/renderer.js";

/** @import { Shape } from "live/page.js" */
/** @import { Mesh, Scene } from "live/scene.js" */

const [TEXTURE, NORMAL, PARALLAX] = [0, 1, 2];
const SIDES = ["left", "right"];

/**
 * @param {HTMLElement} root
 * @param {GPUDevice} device
 * @param {Scene} scene
 */
export function shape(root, device, scene) {
  const menu = find(root, "[name=shape]", HTMLSelectElement);
  const chosen = () => scene.shapes[menu.selectedIndex];

  const renderer = new Renderer(device, scene);
  let orbit = new Orbit(chosen().shot);
  const figure = new Figure(root, device, (target) => {
    const cage = chosen().parts.reduce((sum, part) => sum + part.cage.triangleCount, 0);
    const cuts = Math.max(Math.round(Math.sqrt(2 ** figure.value("tessellation") / cage)), 1);
    const triangles = renderer.draw(target, chosen(), {
      pipelines: pipelines(),
      eye: orbit.eye(),
      axes: orbit.axes(),
      focal: chosen().shot.focal * 2 ** figure.value("zoom"),
      toLight: orbit.toLight(sun),
      techniques: SIDES.map((side) => figure.value(side)),
      leftInTangentSpace: root.querySelector("[name=tangent-space]:checked") !== null,
      divider: divider.share,
      cuts,
      pixelRatio: target.width / figure.canvas.clientWidth,
      control: (name) => figure.value(name),
    });
    figure.report("tessellation", count(cage * cuts * cuts));
    describe(figure, scene, chosen(), triangles);
  });
  const pipelines = program(figure, device, (module) => renderer.pipelines(module));
  const divider = new Divider(figure);
  const sun = new Marker(figure, ".live-sun");
  const reset = () => {
    orbit = new Orbit(chosen().shot);
    sun.place(...orbit.sunFor(chosen().shot.toLight));
  };
  reset();
  menu.addEventListener("input", reset);
  draggable(figure, figure.canvas, (across, down) => orbit.turn(across, down));

  // In a page of text the wheel scrolls, unless Ctrl is held, as it is by a pinch on a trackpad.
  figure.canvas.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !root.matches("body.live-page > *")) return;
    event.preventDefault();
    figure.input("zoom").valueAsNumber -= Math.sign(event.deltaY) * 0.1;
    figure.redraw();
  }, { passive: false });

  listMaps(root, scene.materials);
  scene.materials.addEventListener("change", () => figure.redraw());
}

/**
 * Says what the picture shows, and dims the controls that have no part in it.
 * @param {Figure} figure
 * @param {Scene} scene
 * @param {Shape<Mesh>} shown
 * @param {number[]} triangles
 */
function describe(figure, { materials }, { parts }, triangles) {
  const relief = parts.find(({ material }) => materials.worn(material, "height"))?.material;
  const bumpy = relief || parts.some(({ material }) => materials.worn(material, "normal"));
  const techniques = SIDES.map((side) => figure.value(side));
  SIDES.forEach((side, index) => {
    const name = find(figure.root, `[name=${side}]`, HTMLSelectElement).value;
    const lacks = techniques[index] > NORMAL ? !relief && "height" : techniques[index] > TEXTURE && !bumpy && "normal";
    figure.report(side, triangles[index] ? `${name}\n${lacks ? `needs a ${lacks} map` : count(triangles[index])}` : "");
  });
  const depth = figure.value("depth");
  const share = relief && (100 * depth * relief.depth) / relief.textureWidth;
  figure.report("depth", share ? `${share.toPrecision(2)}% of the width` : `× ${depth.toFixed(2)}`);
  figure.report("steps", `at most ${2 ** figure.value("steps")}`);
  figure.report("zoom", `× ${(2 ** figure.value("zoom")).toFixed(1)}`);
  for (const [name, technique] of Object.entries({ steps: PARALLAX, shadows: PARALLAX, tessellation: DISPLACE })) {
    figure.input(name).disabled = !relief || !techniques.includes(technique);
  }
}

/**
 * @param {number} triangles
 * @returns {string}
 */
function count(triangles) {
  return `${triangles.toLocaleString("en-GB")} triangle${triangles === 1 ? "" : "s"}`;
}
