// The course as a site: its links and pictures, its old addresses, and room for everything.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { NO_GPU, file, launch, settled } from "./chromium.js";

/** @import { Page } from "playwright-core" */

const [open, openWithoutGpu] = [await launch(), await launch(NO_GPU)];
const PAGES = readdirSync(file("")).filter((name) => name.endsWith(".html"));
const ANCHORS_OF_0_1_0 = `gfx encode genmap tbn light sweep texture height noise mesh raster shade parallax displace
  truth integrate blend mikk gallery`.split(/\s+/);

/**
 * Opens every page in turn, and gathers what `inspect` finds wrong on each.
 * @param {Page} page
 * @param {() => Promise<string[]>} inspect
 */
async function assertOfEveryPage(page, inspect) {
  assert(PAGES.length > ANCHORS_OF_0_1_0.length);
  const faults = [];
  for (const name of PAGES) {
    await page.goto(new URL(name, page.url()).href);
    await settled(page);
    faults.push(...(await inspect()).map((fault) => `${name}: ${fault}`));
  }
  assert.deepEqual(faults, []);
}

/**
 * Runs in the page. Names the outermost things that stick out of its column, or hide their own width.
 * @returns {string[]}
 */
function cutOff() {
  const column = document.querySelector("main")?.getBoundingClientRect() ?? new DOMRect();
  // A playing sheet shows one frame of many, and a handle may lie on the picture's edge.
  const onPurpose = matchMedia("screen").matches ? ".ready .sheet, .ready .sheet *, .live-stage *" : ".live-stage *";
  const faulty = [...document.querySelectorAll("body, main *")].filter((element) => {
    const { left, right, width } = element.getBoundingClientRect();
    if (width === 0 || element.matches(`${onPurpose}, .live-maps input`)) return false;
    if (element === document.body) return document.documentElement.scrollWidth > innerWidth;
    const hides = getComputedStyle(element).overflowX !== "visible" && element.scrollWidth > element.clientWidth + 1;
    return hides || left < column.left - 1 || right > column.right + 1;
  });
  const outermost = faulty.filter((element) => !faulty.some((other) => other !== document.body && other !== element && other.contains(element)));
  return outermost.map((element) => `${element.localName} ${element.textContent?.slice(0, 60)}`);
}

const SCREENS = {
  "360 px": { viewport: { width: 360, height: 740 } },
  "200% zoom": { viewport: { width: 640, height: 360 }, deviceScaleFactor: 2 },
  "1280 px": { viewport: { width: 1280, height: 720 } },
};

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`nothing is cut off at ${name}`, async (t) => {
    const page = await open(t, "index.html", screen);
    await assertOfEveryPage(page, () => page.evaluate(cutOff));
  });
}

test("a formula that is too wide is found", async (t) => {
  const page = await openWithoutGpu(t, "gfx.html", SCREENS["360 px"]);
  await page.locator("main").evaluate((main) => main.insertAdjacentHTML("beforeend", `<math><mn>${"1".repeat(60)}</mn></math>`));
  assert.match((await page.evaluate(cutOff)).join(), /11111/);
});

test("on paper nothing is cut off, and every frame and every line of code shows", async (t) => {
  // A4 less its margins.
  const page = await open(t, "index.html", { viewport: { width: 680, height: 1000 }, colorScheme: "dark" });
  await page.emulateMedia({ media: "print" });
  const hidden = () => [...document.querySelectorAll("main :is(img, pre, .screen, .live-code)")]
    .filter((element) => !element.checkVisibility({ visibilityProperty: true }) || element.scrollHeight > element.clientHeight + 1)
    .map((element) => element.outerHTML.slice(0, 60));
  await assertOfEveryPage(page, async () => [...(await page.evaluate(cutOff)), ...(await page.evaluate(hidden))]);
  await page.goto(new URL("index.html", page.url()).href);
  const lefts = await page.locator(".player img").evaluateAll((frames) => frames.map((frame) => frame.getBoundingClientRect().left));
  assert.equal(new Set(lefts).size, 6);
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(255, 255, 255)");
});

test("every picture loads, and every link leads somewhere", async (t) => {
  const page = await openWithoutGpu(t, "index.html");
  /** @param {string} link */
  const isDead = (link) => {
    const address = new URL(link);
    if (address.protocol === "https:") return false;
    const [path, id] = [fileURLToPath(address), decodeURIComponent(address.hash.slice(1))];
    return !existsSync(path) || (id !== "" && !readFileSync(path, "utf8").includes(` id="${id}"`));
  };
  await assertOfEveryPage(page, async () => [
    ...(await page.evaluate(() => [...document.images].filter((image) => !image.naturalWidth || !image.alt).map(({ src }) => src))),
    ...(await page.evaluate(() => [...document.links].map(({ href }) => href))).filter(isDead),
  ]);
});

test("the front page plays the lab's six pictures", async (t) => {
  const page = await openWithoutGpu(t, "index.html", { reducedMotion: "no-preference" });
  for (const k of [0, 1, 2, 3, 4, 5]) {
    await page.waitForFunction((name) => document.querySelector(`.player img[src="${name}"]`)?.checkVisibility({ visibilityProperty: true }), `l${k}.png`);
  }
  assert.equal(await page.locator(".player img:visible").count(), 1);
});

test("each anchor of the single page leads to its step's page", async (t) => {
  const page = await openWithoutGpu(t, "index.html");
  for (const step of ANCHORS_OF_0_1_0) {
    await page.goto(new URL(`index.html#${step}`, page.url()).href, { waitUntil: "commit" });
    await page.waitForURL(`**/${step}.html`);
  }
  await page.getByRole("link", { name: "Contents" }).click();
  await page.waitForURL("**/index.html#contents");
});

test("with no JavaScript, each anchor leads to the link to its step's page", async (t) => {
  const page = await openWithoutGpu(t, "index.html", { javaScriptEnabled: false });
  for (const step of ANCHORS_OF_0_1_0) {
    await page.goto(new URL(`#${step}`, page.url()).href);
    assert.equal(await page.locator(":target").getAttribute("href"), `${step}.html`);
  }
  assert.equal(await page.locator(".player img:visible").count(), 6);
});

test("the keyboard reaches the next step in five presses, and can skip the contents", async (t) => {
  const page = await openWithoutGpu(t, "genmap.html", SCREENS["1280 px"]);
  for (let i = 0; i < 5; i++) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.waitForURL("**/tbn.html");
  for (const key of ["Tab", "Enter", "Tab"]) await page.keyboard.press(key);
  assert.equal(await page.locator("main :focus").count(), 1);
});
