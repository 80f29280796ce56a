// The editor under a figure: a clear text area that lies over a listing of the same text.

import { find } from "live/page.js";

/**
 * Why some text cannot run, and at which of its lines, counted from 1.
 * @typedef {{ line?: number, message: string }} Fault
 */

/** How long the keys must rest before the text is tried, in milliseconds. */
const PAUSE = 150;
const UNCHANGED = "Change the code, and the picture follows as you type.";
const CHANGED = "The picture shows your formula.";
const BROKEN = "The picture shows the last formula that worked.";

/**
 * Hands the text to `run` after each change, if the figure has an editor.
 * @param {HTMLElement} root
 * @param {(original: string, edited: string) => Promise<Fault[]>} run
 */
export function attachEditor(root, run) {
  const editor = root.querySelector(".live-editor");
  if (!editor) return;
  const area = find(editor, "textarea", HTMLTextAreaElement);
  const reset = find(editor, "button", HTMLButtonElement);
  const status = find(editor, ".live-errors", HTMLElement);
  const listing = new Listing(find(editor, "pre code", HTMLElement));
  const { original } = listing;

  /** @param {Fault[]} faults */
  const tell = (faults) => {
    const verdict = faults.length > 0 ? BROKEN : area.value === original ? UNCHANGED : CHANGED;
    const errors = faults.map(({ line, message }) =>
      Object.assign(document.createElement("strong"), { textContent: line ? `Line ${line}: ${message}` : message }));
    status.replaceChildren(...errors, verdict);
    area.ariaInvalid = String(faults.length > 0);
    listing.show(area.value, faults);
    editor.ariaBusy = "false";
  };
  const attempt = async () => {
    const text = area.value;
    const faults = await run(original, text);
    if (text === area.value) tell(faults);
  };

  // One attempt follows another, so that a slow old one never overtakes a new one.
  let [timer, attempts] = [0, Promise.resolve()];
  const changed = () => {
    listing.show(area.value, []);
    reset.disabled = area.value === original;
    editor.ariaBusy = "true";
    clearTimeout(timer);
    timer = window.setTimeout(() => (attempts = attempts.then(attempt)), PAUSE);
  };
  area.addEventListener("input", changed);
  reset.addEventListener("click", () => {
    area.value = original;
    area.setSelectionRange(0, 0);
    area.focus({ preventScroll: true });
    changed();
  });
  area.value = original;
  tell([]);
  scrollToOpeningLine(find(editor, ".live-code", HTMLElement));
}

/**
 * The box has its final height only once the figure is on, so this waits until it is seen.
 * @param {HTMLElement} box
 */
function scrollToOpeningLine(box) {
  const observer = new IntersectionObserver((changes) => {
    if (!changes.some(({ isIntersecting }) => isIntersecting)) return;
    observer.disconnect();
    const line = box.querySelector("code")?.children[Number(box.dataset.opensAt)];
    if (line instanceof HTMLElement) box.scrollTop = line.offsetTop - box.clientHeight / 2;
  });
  observer.observe(box);
}

/** The lines that the reader sees. One that is as the page had it keeps the page's colours. */
class Listing {
  #code;
  #coloured;

  /** @param {HTMLElement} code */
  constructor(code) {
    this.#code = code;
    this.#coloured = new Map([...code.children].map((line) => [line.textContent, line]));
    /** The text before any change. */
    this.original = (code.textContent ?? "").trimEnd();
  }

  /**
   * @param {string} text
   * @param {Fault[]} faults
   */
  show(text, faults) {
    const lines = text.split("\n").map((line) => this.#coloured.get(`${line}\n`)?.cloneNode(true)
      ?? Object.assign(document.createElement("span"), { className: "live-changed", textContent: `${line}\n` }));
    this.#code.replaceChildren(...lines);
    for (const { line } of faults) if (line) this.#code.children[line - 1]?.classList.add("live-wrong");
  }
}
