// Takes an address such as index.html#tbn on to that step's own page. The front page's link to each
// step has the step's name as its id, so with no script the address still leads to that link.

function followAnchor() {
  const target = document.getElementById(location.hash.slice(1));
  if (target instanceof HTMLAnchorElement) location.replace(target.href);
}

followAnchor();
addEventListener("hashchange", followAnchor);

// Plays the frames of each `.player`: separate images, or the cells of one sheet.
// It only says which frame is current, so that on paper the style sheet can show them all.

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @typedef {object} Film
 * @property {number} frames
 * @property {(frame: number) => void} show
 */

/**
 * @param {HTMLElement} screen
 * @returns {Film}
 */
function separateImages({ children }) {
  return {
    frames: children.length,
    show(frame) {
      for (const [index, child] of [...children].entries()) child.classList.toggle("current", index === frame);
    },
  };
}

/**
 * @param {HTMLImageElement} image
 * @param {HTMLElement} screen
 * @param {number} columns
 * @param {number} rows
 * @returns {Promise<Film>}
 */
async function sheet(image, { style }, columns, rows) {
  await image.decode();
  style.setProperty("--shape", `${image.naturalWidth / columns} / ${image.naturalHeight / rows}`);
  style.setProperty("--columns", String(columns));
  style.setProperty("--rows", String(rows));
  return {
    frames: columns * rows,
    show(frame) {
      const [x, y] = [(frame % columns) / columns, Math.floor(frame / columns) / rows];
      style.setProperty("--shift", `${-100 * x}% ${-100 * y}%`);
    },
  };
}

/**
 * Adds a button and a slider, whose arrow keys step through the frames. Space pauses.
 * @param {Film} film
 * @param {HTMLElement} screen
 */
function addTransport(film, screen) {
  const button = document.createElement("button");
  const slider = Object.assign(document.createElement("input"), {
    type: "range", max: String(film.frames - 1), value: "0", ariaLabel: "Frame",
  });
  const transport = Object.assign(document.createElement("div"), { className: "transport" });
  transport.append(button, slider);
  screen.after(transport);

  let timer = 0;
  const advance = () => {
    slider.valueAsNumber = (slider.valueAsNumber + 1) % film.frames;
    film.show(slider.valueAsNumber);
  };
  /** @param {boolean} playing */
  const play = (playing) => {
    clearInterval(timer);
    timer = playing ? window.setInterval(advance, 2700 / film.frames) : 0;
    button.textContent = playing ? "Pause" : "Play";
  };
  button.addEventListener("click", () => play(timer === 0));
  slider.addEventListener("input", () => {
    play(false);
    film.show(slider.valueAsNumber);
  });
  slider.addEventListener("keydown", (event) => {
    if (event.key !== " ") return;
    event.preventDefault();
    play(timer === 0);
  });
  stillness.addEventListener("change", () => play(!stillness.matches));
  film.show(0);
  play(!stillness.matches);
}

/** @param {HTMLElement} player */
async function start(player) {
  const [screen, image] = [player.querySelector("div"), player.querySelector("img")];
  const { columns, rows } = player.dataset;
  if (!screen || !image) return;
  addTransport(columns ? await sheet(image, screen, Number(columns), Number(rows)) : separateImages(screen), screen);
  player.classList.add("ready");
}

for (const player of document.querySelectorAll(".player")) {
  if (player instanceof HTMLElement) void start(player);
}
