// The editors under the live figures.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { assertChanges, assertNear, colourAt, figure, file, frames, launch, picture, resize, set } from "./chromium.js";

/** @import { Locator } from "playwright-core" */

const open = await launch();

/**
 * Waits until the editor has tried its text, and gives what it says.
 * @param {Locator} root
 * @returns {Promise<string>}
 */
function verdict(root) {
  return root.locator(".live-editor[aria-busy=false] .live-errors").innerText();
}

/**
 * Replaces a part of the editor's text that occurs once.
 * @param {Locator} root
 * @param {string} old
 * @param {string} replacement
 * @returns {Promise<string>} What the editor says to that.
 */
async function edit(root, old, replacement) {
  const parts = (await root.locator("textarea").inputValue()).split(old);
  assert.equal(parts.length, 2, `the editor must have ${old} once`);
  await root.locator("textarea").fill(parts.join(replacement));
  await root.locator("canvas").scrollIntoViewIfNeeded();
  return verdict(root);
}

/** @param {Locator} root */
async function reset(root) {
  await root.getByRole("button", { name: "Reset" }).press("Enter");
  await root.locator("canvas").scrollIntoViewIfNeeded();
  await verdict(root);
}

test("the picture follows the keys, and reset brings back both it and the text", async (t) => {
  const disc = await figure(await open(t, "encode.html"), "directions");
  const area = disc.locator("textarea");
  const [text, before] = [await area.inputValue(), await picture(disc)];
  await area.press("Control+End");
  await area.press("ArrowUp");
  await area.press("End");
  await area.press("ArrowLeft");
  await area.pressSequentially(" - 0.25");
  assert.match(await verdict(disc), /shows your formula/);
  assertNear(await colourAt(disc, 0.5, 0.5), [64, 64, 191], 1);
  assert.equal(await disc.locator(".live-changed").count(), 1);
  await reset(disc);
  assert.equal(await area.inputValue(), text);
  assert(before.equals(await picture(disc)));
  await area.press("Tab");
  assert.equal(await disc.locator("textarea:focus").count(), 0);
});

test("an error shows at its own line, while the last good picture stays", async (t) => {
  const domes = await figure(await open(t, "light.html"), "domes");
  await assertChanges(domes, "an edit", () => edit(domes, "max(cosine, 0.0)", "abs(cosine)"));
  const good = await picture(domes);
  const lines = (await domes.locator("textarea").inputValue()).split("\n");
  const line = 1 + lines.findIndex((text) => text.includes("abs(cosine)"));
  assert.match(await edit(domes, "abs(cosine)", "abs(cosnie)"), new RegExp(`^Line ${line}: .*cosnie`));
  assert.equal(await domes.locator(".live-wrong").count(), 1);
  assert.match(await domes.locator(`.live-code code > .live-wrong:nth-child(${line})`).innerText(), /cosnie/);
  await set(domes, { flip: true });
  await set(domes, { flip: false });
  assert(good.equals(await picture(domes)));

  await reset(domes);
  assert.equal(await domes.locator(".live-wrong").count(), 0);
  await domes.locator("textarea").fill(lines.slice(0, -1).join("\n"));
  assert.match(await verdict(domes), new RegExp(`^Line ${lines.length - 1}: `), "an open brace");
  await domes.locator("textarea").fill("");
  assert.match(await verdict(domes), /^The rest of the shader needs .*lit/);
});

test("an endless loop ends", async (t) => {
  const disc = await figure(await open(t, "encode.html"), "directions");
  await resize(disc, 32, 32);
  await edit(disc, "return ", "// for a while {\nfor (var i = 0; i < 1; i += 0) {}\nreturn vec3f(1, 0, 0) + 0 * ");
  assertNear(await colourAt(disc, 0.5, 0.5), [255, 128, 128], 1);
});

test("an edit of one figure leaves another with the same shader alone", async (t) => {
  const html = readFileSync(file("light.html"), "utf8");
  writeFileSync(file("twice.htm"), html.replace(/<figure class="live"[^]*?<\/figure>/, "$&$&"));
  const page = await open(t, "twice.htm", { viewport: { width: 900, height: 2000 } });
  const [first, second] = [await figure(page, "domes"), page.locator(".live").last()];
  const before = await picture(second);
  await assertChanges(first, "an edit", () => edit(first, "max(cosine, 0.0)", "0.0"));
  await set(second, { flip: true });
  await set(second, { flip: false });
  assert(before.equals(await picture(second)));
});

test("on a phone the text area wraps as its listing does, and the picture stays in sight", async (t) => {
  const page = await open(t, "parallax.html", { viewport: { width: 360, height: 740 } });
  const area = page.locator("textarea");
  const [wanted, given] = await area.evaluate(({ scrollHeight, clientHeight }) => [scrollHeight, clientHeight]);
  assert.equal(wanted, given);
  await page.locator(".live-errors").evaluate((element) => element.scrollIntoView({ block: "end" }));
  assert.equal((await page.locator("canvas").boundingBox())?.y, 0);
});

test("a long formula opens at the line that the lesson quotes", async (t) => {
  const page = await open(t, "noise.html");
  await page.locator(".live-errors").scrollIntoViewIfNeeded();
  await frames(page, 3);
  const [box, line] = [page.locator(".live-code"), page.locator(".live-code code > span", { hasText: "smoothstep" })];
  const [outer, inner] = [await box.boundingBox(), await line.boundingBox()];
  assert(outer && inner && inner.y > outer.y && inner.y + inner.height < outer.y + outer.height);
});

const STEPS = {
  encode: "directions", genmap: "domes", light: "domes", height: "slopes", noise: "disc",
  mesh: "shape", shade: "shape", parallax: "shape", displace: "shape",
};
/** The functions that the noise's figure calls only with its other hash. */
const OF_INTEGER_HASH = ["integer_hash", "scramble"];

for (const [step, kind] of Object.entries(STEPS)) {
  test(`in ${step}, the lesson's experiment and every function change the picture`, async (t) => {
    const page = await open(t, `${step}.html`);
    const root = await figure(page, kind);
    await resize(root, 128, 128);
    if (step === "displace") await set(root, { tessellation: 13 });
    const words = await page.locator("#try-it ~ p").first().evaluate((paragraph) =>
      [...paragraph.childNodes].map((node) => (node.nodeName === "CODE" ? `\`${node.textContent}\`` : node.textContent)).join(""));
    const [, old, replacement] = words.match(/replace\s+`([^`]+)`\s+with\s+`([^`]+)`/) ?? assert.fail(words);
    await assertChanges(root, "the experiment", async () => assert.match(await edit(root, old, replacement), /your formula/));
    await reset(root);

    const text = await root.locator("textarea").inputValue();
    const heads = [...text.matchAll(/^fn (\w+)\([^{]*-> (\w+) \{/gm)];
    assert.equal(heads.length, text.match(/^fn /gm)?.length);
    const unedited = new Map([[false, await picture(root)]]);
    if (step === "noise") {
      await set(root, { hash: "Integer" });
      unedited.set(true, await picture(root));
    }
    for (const [head, name, type] of heads) {
      const integer = OF_INTEGER_HASH.includes(name);
      if (step === "noise") await set(root, { hash: integer ? "Integer" : "Sine" });
      // No formula gives these everywhere: a matrix of zeros, or a one in each component.
      const constant = type.startsWith("mat") ? `${type}()` : `${type}(1)`;
      await root.locator("textarea").fill(text);
      assert.match(await edit(root, head, `${head} if true { return ${constant}; }`), /your formula/, name);
      assert(!unedited.get(integer)?.equals(await picture(root)), `${name} changed nothing`);
    }
    await reset(root);
    assert(unedited.get(false)?.equals(await picture(root)), "reset left another picture");
  });
}
