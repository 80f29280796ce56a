// The reader's own maps: dropped, chosen, and carried by `bumplab view`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertNear, colourAt, figure, file, launch, resize, set } from "./chromium.js";

/** @import { Locator } from "playwright-core" */

const ODD_NAME = '<img src=x>&".png';
const open = await launch();

/**
 * Drops a file on an element, and waits for the figure to say what became of it.
 * @param {Locator} root
 * @param {Locator} target
 * @param {string} source
 * @param {string} [name]
 * @returns {Promise<string>}
 */
async function drop(root, target, source, name = source) {
  const dataTransfer = await root.page().evaluateHandle(({ bytes, called }) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], called));
    return transfer;
  }, { bytes: [...readFileSync(file(source))], called: name });
  await target.dispatchEvent("drop", { dataTransfer, clientY: (await root.boundingBox())?.y });
  return root.locator(".live-status", { hasText: name }).innerText();
}

/**
 * The course's plane, with its normals as colours.
 * @param {import("node:test").TestContext} t
 * @returns {Promise<Locator>}
 */
async function plane(t) {
  const shape = await figure(await open(t, "mesh.html"), "shape");
  await resize(shape, 200, 200);
  await set(shape, { shape: "Plane", left: "Normal map", show: "Normals", frames: false });
  return shape;
}

test("a dropped normal map reaches the GPU untouched by its gamma and its alpha", async (t) => {
  const shape = await plane(t);
  assert.match(await drop(shape, shape.locator("[data-role=normal]"), "faint.png"), /now the normal map/);
  assertNear(await colourAt(shape, 0.4, 0.5), [189, 82, 230], 1);
  await set(shape, { flip: true });
  assertNear(await colourAt(shape, 0.4, 0.5), [189, 173, 230], 1);
  assert.deepEqual(await shape.locator(".live-name").allInnerTexts(), ["choose…", "faint.png", "choose…"]);
  await shape.getByRole("button", { name: "Remove the normal map" }).click();
  assertNear(await colourAt(shape, 0.4, 0.5), [128, 128, 255], 1);
});

test("a map that is dropped outside the boxes changes nothing until the reader says what it is", async (t) => {
  const shape = await plane(t);
  const body = shape.page().locator("body");
  /**
   * @param {string} name
   * @param {string} role
   */
  const dropAs = async (name, role) => {
    await drop(shape, body, name);
    assert(!(await shape.locator(".live-name").allInnerTexts()).includes(name));
    await shape.locator(".live-status").getByRole("button", { name: `${role} map` }).click();
  };
  await dropAs("ramp.png", "height");
  // The ramp rises by three times the bricks' 3% over the width: the normal leans 0.09 to the left.
  await set(shape, { depth: 3 });
  assertNear(await colourAt(shape, 0.4, 0.5), [116, 128, 254], 1);
  await dropAs("normal.png", "normal");
  await dropAs("colour.png", "colour");
  assert.match(await drop(shape, body, "index.html"), /is not a picture/);
  assert.deepEqual(await shape.locator(".live-name").allInnerTexts(), ["colour.png", "normal.png", "ramp.png"]);
});

test("a map can be chosen from a dialogue", async (t) => {
  const shape = await plane(t);
  await set(shape, { show: "Light", left: "Texture only" });
  await shape.getByLabel("Colour map").first().setInputFiles(file("ramp.png"));
  await shape.locator(".live-status", { hasText: "ramp.png is now the colour map" }).waitFor();
  const [dark, bright] = [await colourAt(shape, 0.3, 0.5), await colourAt(shape, 0.7, 0.5)];
  assert(dark[0] === dark[2] && dark[0] + 40 < bright[0], `${dark} and ${bright}`);
});

test("a dropped file's name stays text", async (t) => {
  const shape = await plane(t);
  assert((await drop(shape, shape.locator("[data-role=normal]"), "normal.png", ODD_NAME)).startsWith(ODD_NAME));
  assert.equal(await shape.locator("[data-role=normal] .live-name").innerText(), ODD_NAME);
  assert.equal(await shape.page().locator("img[src=x]").count(), 0);
});

test("a name that `bumplab view` was given stays text", { skip: process.platform === "win32" }, async (t) => {
  const page = await open(t, "odd.html");
  assert.equal(await (await figure(page, "shape")).locator("[data-role=normal] .live-name").innerText(), ODD_NAME);
  assert((await page.title()).includes(ODD_NAME));
  assert.equal(await page.locator("img[src=x]").count(), 0);
});

for (const name of ["fine-16.html", "fine-float.html"]) {
  test(`${name} keeps a slope that is all within one 8-bit level`, async (t) => {
    const shape = await figure(await open(t, name), "shape");
    await resize(shape, 200, 200);
    await set(shape, { show: "Normals", left: "Normal map" });
    for (const x of [0.35, 0.4, 0.45]) assertNear(await colourAt(shape, x, 0.5), [70, 128, 242], 1);
  });
}
