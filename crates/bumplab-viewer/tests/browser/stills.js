// What remains without WebGPU: the still pictures, and the players that step through them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { NO_GPU, figure, launch } from "./chromium.js";

/** @import { Page } from "playwright-core" */

const [open, openWithoutGpu] = [await launch(), await launch(NO_GPU)];

/**
 * @param {Page} page
 * @param {RegExp} reason
 */
async function assertStill(page, reason) {
  await page.waitForSelector("[data-state=off]");
  for (const root of await page.locator(".live").all()) assert.match(await root.innerText(), reason);
  assert.equal(await page.locator(".live canvas:visible, .live input:visible").count(), 0);
  const still = page.locator("img:visible").first();
  await still.scrollIntoViewIfNeeded();
  await still.evaluate((/** @type {HTMLImageElement} */ image) => image.decode());
}

for (const name of ["mesh.html", "fine-16.html"]) {
  test(`${name} says that there is no GPU`, async (t) => {
    await assertStill(await openWithoutGpu(t, name), /only still pictures, because this browser (offers no GPU|has no WebGPU)/);
  });

  test(`${name} says that there is no WebGPU`, async (t) => {
    await assertStill(await open(t, name, {}, () => void Reflect.deleteProperty(Navigator.prototype, "gpu")), /has no WebGPU/);
  });

  test(`${name} says that the GPU was lost`, async (t) => {
    const page = await open(t, name, {}, () => {
      const { configure } = GPUCanvasContext.prototype;
      GPUCanvasContext.prototype.configure = function (/** @type {GPUCanvasConfiguration} */ settings) {
        addEventListener("lose", () => settings.device.destroy());
        return configure.call(this, settings);
      };
    });
    await figure(page, "shape");
    await page.evaluate(() => dispatchEvent(new Event("lose")));
    await assertStill(page, /lost its GPU/);
  });
}

for (const [what, javaScriptEnabled, reason] of /** @type {const} */ ([["GPU", true, /because this browser/], ["JavaScript", false, /needs JavaScript/]])) {
  test(`with no ${what} the formula is still shown, and cannot be edited`, async (t) => {
    const root = (await openWithoutGpu(t, "light.html", { javaScriptEnabled })).locator(".live");
    assert.match(await root.innerText(), /const AMBIENT[^]*fn brightness/);
    assert.match(await root.innerText(), reason);
    assert.equal(await root.locator("textarea:visible, button:visible").count(), 0);
  });
}

const PLAYERS = { "six-frame player": ".player:not([data-columns])", "sheet's player": ".player[data-columns]" };

for (const [name, selector] of Object.entries(PLAYERS)) {
  test(`the ${name} plays, pauses and steps`, async (t) => {
    const page = await openWithoutGpu(t, "sweep.html", { reducedMotion: "no-preference" });
    const player = page.locator(selector).first();
    const [button, slider] = [player.getByRole("button"), player.getByRole("slider")];
    const shown = () => player.locator(".screen").screenshot();
    const advances = async () => {
      const moved = (/** @type {HTMLInputElement} */ input) => new Promise((done) => {
        const [start, from] = [performance.now(), input.value];
        const look = () => (input.value !== from || performance.now() > start + 1500 ? done(input.value !== from) : setTimeout(look, 20));
        look();
      });
      await player.scrollIntoViewIfNeeded();
      return slider.evaluate(moved);
    };
    assert(await advances());
    await button.click();
    assert.deepEqual([await button.innerText(), await advances()], ["Play", false]);

    await slider.fill("0");
    const first = await shown();
    await slider.press("ArrowRight");
    assert.equal(await slider.inputValue(), "1");
    assert(!first.equals(await shown()));
    await slider.press("Home");
    assert(first.equals(await shown()));
    await slider.press(" ");
    assert.deepEqual([await button.innerText(), await advances()], ["Pause", true]);

    await page.emulateMedia({ reducedMotion: "reduce" });
    await player.getByRole("button", { name: "Play" }).waitFor();
    await page.reload();
    assert.deepEqual([await button.innerText(), await advances()], ["Play", false]);
  });
}
