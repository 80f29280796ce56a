// The reader's own maps, dropped on the page or chosen from a dialogue. They go only to the GPU.

import { ROLES } from "live/materials.js";
import { find } from "live/page.js";

/** @import { Materials } from "live/materials.js" */
/** @import { Role } from "live/page.js" */

/**
 * Keeps a figure's list of maps up to date, and lets the reader change them there.
 * @param {HTMLElement} root
 * @param {Materials} materials
 */
export function listMaps(root, materials) {
  for (const role of ROLES) {
    const slot = find(root, `[data-role=${role}]`, HTMLElement);
    const [chooser, remove] = [find(slot, "input", HTMLInputElement), find(slot, "button", HTMLButtonElement)];
    chooser.addEventListener("change", () => {
      void wearAll(root, materials, [...(chooser.files ?? [])], role);
      chooser.value = "";
    });
    remove.addEventListener("click", () => {
      materials.remove(role);
      chooser.focus();
    });
    const show = () => {
      const name = materials.names[role];
      const none = role === "normal" && materials.names.height ? "from the heights" : "choose…";
      find(slot, ".live-name", HTMLElement).textContent = name || none;
      remove.hidden = !name;
    };
    materials.addEventListener("change", show);
    show();
  }
}

/**
 * Takes files that are dropped anywhere on the page, and shows them in the nearest of `figures`.
 * @param {HTMLElement[]} figures
 * @param {Materials} materials
 */
export function acceptDrops(figures, materials) {
  /** @param {DragEvent} event */
  const claim = (event) => {
    const carriesFiles = event.dataTransfer?.types.includes("Files") ?? false;
    if (carriesFiles) event.preventDefault();
    document.documentElement.classList.toggle("live-dragging", carriesFiles && event.type === "dragover");
    return carriesFiles;
  };
  document.addEventListener("dragover", claim);
  document.addEventListener("dragleave", claim);
  document.addEventListener("drop", (event) => {
    if (!claim(event) || !(event.target instanceof Element)) return;
    /** @param {HTMLElement} figure */
    const distance = (figure) => {
      const { top, bottom } = figure.getBoundingClientRect();
      return Math.max(top - event.clientY, event.clientY - bottom);
    };
    const nearest = figures.reduce((best, figure) => (distance(figure) < distance(best) ? figure : best));
    nearest.scrollIntoView({ block: "nearest" });
    const files = [...(event.dataTransfer?.files ?? [])];
    const slot = files.length === 1 ? event.target.closest("[data-role]")?.getAttribute("data-role") : null;
    void wearAll(nearest, materials, files, ROLES.find((role) => role === slot));
  });
}

/**
 * Puts each file on the shapes in the role that was `given`, or else asks what it is.
 * @param {HTMLElement} root The figure that tells what became of the files.
 * @param {Materials} materials
 * @param {File[]} files
 * @param {Role | undefined} given
 */
async function wearAll(root, materials, files, given) {
  const lines = [];
  for (const file of files) {
    const line = document.createElement("span");
    lines.push(line);
    // These numbers are data: a colour profile or a premultiplied alpha would bend the normals.
    const picture = await createImageBitmap(file, { colorSpaceConversion: "none", premultiplyAlpha: "none" }).catch(() => null);
    if (!picture) {
      line.textContent = `${file.name} is not a picture that this browser reads. Try PNG or JPEG, or bumplab view.`;
      continue;
    }
    /** @param {Role} role */
    const wear = (role) => {
      try {
        materials.wear(role, picture, file.name);
        line.textContent = `${file.name} is now the ${role} map.${ADVICE[role]}`;
      } catch (error) {
        line.textContent = `${file.name} cannot be used: ${error instanceof Error ? error.message : error}.`;
      }
      picture.close();
    };
    if (given) wear(given);
    else line.append(`Use ${file.name} as the`, ...ROLES.map((role) => button(`${role} map`, () => wear(role))));
  }
  find(root, ".live-status", HTMLElement).replaceChildren(...lines);
}

/**
 * @param {string} textContent
 * @param {() => void} onclick
 * @returns {HTMLButtonElement}
 */
function button(textContent, onclick) {
  return Object.assign(document.createElement("button"), { type: "button", textContent, onclick });
}

/** @type {Record<Role, string>} */
const ADVICE = {
  colour: "",
  normal: " If it was made for DirectX, flip green.",
  height: " A browser reads only 8 bits of it; bumplab view keeps them all.",
};
