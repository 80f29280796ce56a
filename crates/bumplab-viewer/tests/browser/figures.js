// The course's live figures, under a mouse, a finger and a keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertChanges, assertNear, colourAt, drag, figure, frames, launch, picture, point, resize, set } from "./chromium.js";

/** @import { Locator } from "playwright-core" */

const open = await launch();

/**
 * How much brighter a dome is at its left than at its right, and at its top than at its bottom.
 * @param {Locator} domes
 * @returns {Promise<number[]>}
 */
async function contrasts(domes) {
  const red = async (/** @type {number} */ x, /** @type {number} */ y) => (await colourAt(domes, x, y))[0];
  return [(await red(0.3, 0.375)) - (await red(0.45, 0.375)), (await red(0.375, 0.3)) - (await red(0.375, 0.45))];
}

test("the domes are bright on the side to which the light is dragged", async (t) => {
  const domes = await figure(await open(t, "light.html"), "domes");
  await drag(domes, [0.5, 0.65], [0.1, 0.1]);
  assert.deepEqual((await contrasts(domes)).map(Math.sign), [1, 1]);
  assert.match(await domes.innerText(), /L = \(-0\.80, -0\.80, 0\.80\)/);
  await drag(domes, [0.5, 0.5], [0.9, 0.1]);
  assert.deepEqual((await contrasts(domes)).map(Math.sign), [-1, 1]);
  await set(domes, { flip: true });
  assert.deepEqual((await contrasts(domes)).map(Math.sign), [-1, -1]);
  for (let i = 0; i < 15; i++) await domes.locator(".live-sun").press("ArrowLeft");
  assert.deepEqual((await contrasts(domes)).map(Math.sign), [1, -1]);
  await domes.locator(".live-divider").press("End");
  assert.deepEqual(await contrasts(domes), [0, 0]);
});

test("the ring reads the colour of the direction under it", async (t) => {
  const disc = await figure(await open(t, "encode.html"), "directions");
  await frames(disc.page(), 3);
  assert.deepEqual(await disc.locator("[data-reading]").allInnerTexts(), ["(0.00, 0.00, 1.00)", "(128, 128, 255)"]);
  for (let i = 0; i < 10; i++) await disc.locator(".live-probe").press("ArrowRight");
  await frames(disc.page(), 3);
  const [normal, colour] = await disc.locator("[data-reading]").allInnerTexts();
  assert.equal(normal, "(0.80, 0.00, 0.60)");
  assertNear(colour.slice(1, -1).split(",").map(Number), [229.5, 127.5, 204], 1.5);
});

test("the domes' map lies beside their light", async (t) => {
  const domes = await figure(await open(t, "genmap.html"), "domes");
  assertNear(await colourAt(domes, 0.26, 0.26), [128, 128, 255], 1);
  const [red, , blue] = await colourAt(domes, 0.76, 0.26);
  assert(red > blue);
});

test("the wall's heights are grey, and with no depth its normals are flat", async (t) => {
  const wall = await figure(await open(t, "height.html"), "slopes");
  assert.equal(new Set(await colourAt(wall, 0.2, 0.3)).size, 1);
  await assertChanges(wall, "the light", () => wall.locator(".live-sun").press("ArrowLeft"));
  await assertChanges(wall, "depth", () => set(wall, { depth: 0 }));
  await set(wall, { show: "Normals" });
  for (const x of [0.1, 0.5, 0.9]) assertNear(await colourAt(wall, x, 0.37), [128, 128, 255], 1);
});

test("light that is carried into tangent space shades as a normal that is carried out", async (t) => {
  const shape = await figure(await open(t, "shade.html"), "shape");
  await resize(shape, 200, 200);
  await set(shape, { shape: "Cube", left: "Normal map" });
  const colours = async () => [...(await colourAt(shape, 0.3, 0.5)), ...(await colourAt(shape, 0.45, 0.6))];
  const inTangentSpace = await colours();
  await set(shape, { "tangent-space": false });
  assertNear(inTangentSpace, await colours(), 1);
});

test("the disc plays, pauses, and draws nothing while it is off screen", async (t) => {
  const page = await open(t, "noise.html", { reducedMotion: "no-preference" }, () => {
    const { getCurrentTexture } = GPUCanvasContext.prototype;
    GPUCanvasContext.prototype.getCurrentTexture = function () {
      document.body.dataset.drawn = String(Number(document.body.dataset.drawn ?? 0) + 1);
      return getCurrentTexture.call(this);
    };
  });
  const drawnInTenFrames = async () => {
    await frames(page, 5);
    const before = Number(await page.locator("body").getAttribute("data-drawn"));
    await frames(page, 10);
    return Number(await page.locator("body").getAttribute("data-drawn")) - before;
  };
  await frames(page, 5);
  assert.equal(await page.locator("body").getAttribute("data-drawn"), null);
  const disc = await figure(page, "disc");
  await resize(disc, 96, 96);
  assert((await drawnInTenFrames()) >= 9);
  await assertChanges(disc, "time", () => frames(page, 1));
  await set(disc, { play: false });
  assert.equal(await drawnInTenFrames(), 0);
  for (const [name, value] of Object.entries({ time: 9, hash: "Integer", octaves: 2, "true-normal": true, stage: "Heights" })) {
    await assertChanges(disc, name, () => set(disc, { [name]: value }));
  }
  await set(disc, { play: true });
  await page.evaluate(() => scrollTo({ top: 0, behavior: "instant" }));
  assert.equal(await drawnInTenFrames(), 0);
});

test("the disc waits for a reader who asks for less motion", async (t) => {
  const disc = await figure(await open(t, "noise.html"), "disc");
  assert((await picture(disc)).equals(await picture(disc)));
});

test("every handle, slider and switch of the shape changes its picture", async (t) => {
  const shape = await figure(await open(t, "mesh.html"), "shape");
  await resize(shape, 300, 300);
  await set(shape, { shape: "Cube", left: "Parallax", right: "Displacement", frames: false, tessellation: 13 });
  await assertChanges(shape, "a drag", () => drag(shape, [0.8, 0.5], [0.7, 0.55]));
  await assertChanges(shape, "the divider", () => drag(shape, [0.5, 0.91], [0.6, 0.91]));
  assert.equal(await shape.locator(".live-divider").getAttribute("aria-valuenow"), "60");
  for (const handle of ["canvas", ".live-sun", ".live-divider"]) {
    await assertChanges(shape, `a key on ${handle}`, () => shape.locator(handle).press("ArrowLeft"));
  }
  const changes = {
    depth: 3, steps: 0, tessellation: 11, zoom: 0.5, shadows: true, flip: true, ignore: true,
    wireframe: true, frames: true, show: "Normals", shape: "Torus", left: "Texture only", right: "Normal map",
  };
  for (const [name, value] of Object.entries(changes)) await assertChanges(shape, name, () => set(shape, { [name]: value }));
});

test("the plane shows its own frame as colours, and counts its triangles", async (t) => {
  const shape = await figure(await open(t, "mesh.html"), "shape");
  await resize(shape, 200, 200);
  await set(shape, { shape: "Plane", left: "Texture only", frames: false });
  for (const [show, colour] of Object.entries({ Tangents: [255, 128, 128], Bitangents: [128, 255, 128], Normals: [128, 128, 255] })) {
    await set(shape, { show });
    assertNear(await colourAt(shape, 0.4, 0.5), colour, 1);
  }
  assert.equal(await shape.locator("[data-reading=left]").innerText(), "Texture only\n2 triangles");
});

test("on a phone, a finger turns the shape and moves the light, and nothing sticks out", async (t) => {
  const page = await open(t, "mesh.html", { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });
  const shape = await figure(page, "shape");
  await shape.locator("canvas").scrollIntoViewIfNeeded();
  const session = await page.context().newCDPSession(page);
  /** @param {[number, number]} start */
  const swipe = async ([x, y]) => {
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    for (const dx of [20, 40, 60]) await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: x + dx, y }] });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  await assertChanges(shape, "a swipe", async () => swipe(await point(shape, [0.6, 0.6])));
  const sun = await shape.locator(".live-sun").boundingBox();
  assert(sun);
  await assertChanges(shape, "a swipe of the light", () => swipe([sun.x + sun.width / 2, sun.y + sun.height / 2]));
  assertNear([(await shape.locator(".live-sun").boundingBox())?.x ?? 0], [sun.x + 60], 1);
  const overflowing = await page.locator(".live").evaluateAll((all) => all.filter((root) => root.getBoundingClientRect().right > 360).length);
  assert.equal(overflowing, 0);
});
