// Opens the pages that crates/bumplab/tests/browser.rs has made, and works their figures.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import { BrowserContextOptions, Locator, Page } from "playwright-core" */

/** The first flag gives an adapter. The others let it draw to a canvas with no real GPU. */
const WEBGPU = ["--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-vulkan=swiftshader", "--use-angle=swiftshader"];
export const NO_GPU = ["--disable-gpu", "--disable-software-rasterizer"];
const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/**
 * A file in the folder of pages and maps.
 * @param {string} name
 * @returns {string}
 */
export function file(name) {
  assert(process.env.BUMPLAB_PAGES, "run these tests with `cargo xtask browser`");
  return join(process.env.BUMPLAB_PAGES, name);
}

/**
 * Starts Chromium, and gives a function that opens a page in it for the length of one test.
 * That test fails if the page reports an error or asks for anything outside its folder.
 * @param {string[]} [args]
 * @returns {Promise<(test: import("node:test").TestContext, name: string, options?: BrowserContextOptions, prepare?: () => void) => Promise<Page>>}
 */
export async function launch(args = WEBGPU) {
  const onPath = NAMES.flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert(executablePath, "install Chromium, or set CHROMIUM to its path");
  const browser = await chromium.launch({ executablePath, args });
  after(() => browser.close());

  return async (test, name, options = {}, prepare = () => {}) => {
    const page = await browser.newPage({ viewport: { width: 900, height: 1000 }, reducedMotion: "reduce", ...options });
    page.setDefaultTimeout(120_000);
    const address = pathToFileURL(file(name)).href;
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => {
      // WebGPU's own complaints are only warnings.
      const serious = message.type() === "error" || /invalid|\bWGSL\b|While /i.test(message.text());
      if (serious) faults.push(message.text());
    });
    page.on("request", (request) => {
      if (!request.url().startsWith(new URL(".", address).href)) faults.push(`asked for ${request.url()}`);
    });
    test.after(async () => {
      await page.close();
      assert.deepEqual(faults, []);
    });
    await page.addInitScript(prepare);
    await page.goto(address);
    if (options.javaScriptEnabled !== false) await settled(page);
    return page;
  };
}

/**
 * Waits until each live figure of a page is on, or has said why not.
 * @param {Page} page
 */
export async function settled(page) {
  await page.waitForFunction(() => !document.querySelector("[data-live]:not([data-state])"));
}

/**
 * The first live figure of a kind, scrolled into view.
 * @param {Page} page
 * @param {string} kind
 * @returns {Promise<Locator>}
 */
export async function figure(page, kind) {
  const root = page.locator(`[data-live=${kind}]`).first();
  assert.equal(await root.getAttribute("data-state"), "on", await root.locator(".live-status").innerText());
  await root.evaluate((element) => element.scrollIntoView({ block: "center", behavior: "instant" }));
  return root;
}

/**
 * Waits for the display to refresh some number of times.
 * @param {Page} page
 * @param {number} count
 * @returns {Promise<void>}
 */
export function frames(page, count) {
  return page.evaluate(async (left) => {
    while (left--) await new Promise(requestAnimationFrame);
  }, count);
}

/**
 * What a figure shows, as a PNG file.
 * @param {Locator} root
 * @returns {Promise<Buffer>}
 */
export async function picture(root) {
  await frames(root.page(), 3);
  const address = await root.locator("canvas").evaluate((/** @type {HTMLCanvasElement} */ canvas) => canvas.toDataURL());
  return Buffer.from(address.split(",")[1], "base64");
}

/**
 * The colour at a point of a figure, given in shares of its width and height.
 * @param {Locator} root
 * @param {number} x
 * @param {number} y
 * @returns {Promise<number[]>}
 */
export async function colourAt(root, x, y) {
  return root.page().evaluate(async ({ bytes, across, down }) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))]));
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
    context.drawImage(image, -Math.floor(across * image.width), -Math.floor(down * image.height));
    return [...context.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
  }, { bytes: (await picture(root)).toString("base64"), across: x, down: y });
}

/**
 * Makes a figure's picture this many pixels wide and high.
 * @param {Locator} root
 * @param {number} width
 * @param {number} height
 */
export async function resize(root, width, height) {
  await root.locator(".live-stage").evaluate((stage, style) => {
    Object.assign(stage.style, style);
    stage.scrollIntoView({ block: "center", behavior: "instant" });
  }, { width: `${width}px`, height: `${height}px`, minHeight: "0", maxWidth: "none" });
}

/**
 * Sets menus, sliders and switches, by their names.
 * @param {Locator} root
 * @param {Record<string, string | number | boolean>} values
 */
export async function set(root, values) {
  for (const [name, value] of Object.entries(values)) {
    const control = root.locator(`[name=${name}]`);
    await frames(root.page(), 2);
    if (typeof value === "boolean") await control.setChecked(value);
    else if (typeof value === "number") await control.fill(String(value));
    else await control.selectOption(value);
  }
}

/**
 * Drags with the mouse, between points given in shares of a figure's picture.
 * @param {Locator} root
 * @param {number[]} from
 * @param {number[]} to
 */
export async function drag(root, from, to) {
  const { mouse } = root.page();
  await mouse.move(...(await point(root, from)));
  await mouse.down();
  await mouse.move(...(await point(root, to)), { steps: 2 });
  await mouse.up();
}

/**
 * Where a point of a figure's picture is in the window.
 * @param {Locator} root
 * @param {number[]} shares
 * @returns {Promise<[number, number]>}
 */
export async function point(root, [across, down]) {
  const box = await root.locator("canvas").boundingBox();
  assert(box);
  return [box.x + across * box.width, box.y + down * box.height];
}

/**
 * Checks that a colour is within `levels` of another.
 * @param {number[]} found
 * @param {number[]} expected
 * @param {number} levels
 */
export function assertNear(found, expected, levels) {
  assert(found.every((level, i) => Math.abs(level - expected[i]) <= levels), `${found} is not ${expected}`);
}

/**
 * Checks that something changes a figure's picture.
 * @param {Locator} root
 * @param {string} what
 * @param {() => Promise<unknown>} act
 */
export async function assertChanges(root, what, act) {
  const before = await picture(root);
  await act();
  assert(!before.equals(await picture(root)), `${what} changed nothing`);
}
