// A figure's shader: as the page has it, or with the reader's formula in place of the step's.

import { attachEditor } from "live/editor.js";
import { block } from "live/page.js";

/** @import { Fault } from "live/editor.js" */
/** @import { Figure } from "live/figure.js" */

/** Far more turns of all its loops than any formula takes for one pixel. */
const MOST_TURNS = 1000;
/** A comment, or the head of a loop as far as its brace. */
const COMMENT_OR_LOOP = /\/\/.*|\/\*[^]*?\*\/|\b(?:for|while|loop)\b[^{}]*\{/g;

/**
 * Gives what `build` made of the last shader that had no error. Each figure has its own.
 * @template T
 * @param {Figure} figure
 * @param {GPUDevice} device
 * @param {(module: GPUShaderModule) => T} build
 * @returns {() => T}
 */
export function program(figure, device, build) {
  const source = block(`shader-${figure.root.dataset.live}`);
  /** @type {T | undefined} */
  let lastGood;

  attachEditor(figure.root, async (original, edited) => {
    // WGSL's declarations may come in any order. With the reader's last, a brace that is left open
    // is reported in their lines and not in ours.
    const rest = `${source.replace(original, "")}\nvar<private> loop_turns = 0u;\n`;
    // The errors are for the editor to show, so the scope keeps them from the console.
    device.pushErrorScope("validation");
    const module = device.createShaderModule({ code: rest + withFiniteLoops(edited) });
    void device.popErrorScope();
    const errors = (await module.getCompilationInfo()).messages.filter(({ type }) => type === "error");
    if (errors.length > 0) return errors.map((error) => fault(error, rest.split("\n").length - 1));

    device.pushErrorScope("validation");
    const built = build(module);
    const refusal = await device.popErrorScope();
    if (refusal) return [{ message: refusal.message }];
    lastGood = built;
    figure.redraw();
    return [];
  });
  return () => (lastGood ??= build(device.createShaderModule({ code: source })));
}

/**
 * On the way to typing `step += 0.5` lies `step += 0`, and an endless loop would hang the GPU.
 * Every line keeps its number.
 * @param {string} code
 * @returns {string}
 */
function withFiniteLoops(code) {
  const exit = ` loop_turns++; if loop_turns > ${MOST_TURNS}u { break; }`;
  return code.replace(COMMENT_OR_LOOP, (found) => (found.startsWith("/") ? found : found + exit));
}

/**
 * @param {GPUCompilationMessage} error
 * @param {number} linesBefore How many lines of the shader come before the editor's first.
 * @returns {Fault}
 */
function fault({ lineNum, message }, linesBefore) {
  if (lineNum > linesBefore) return { line: lineNum - linesBefore, message };
  return { message: `The rest of the shader needs these functions to keep their names and types: ${message}` };
}
