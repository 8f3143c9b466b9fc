// Shows either the whole board, or a close-up that follows one spot on it.

import { $ } from "./page.js";

const TOO_SMALL = 18; // pixels from square to square, below which a board cannot be read
const CLOSE = 60; // pixels from square to square in a close-up
const LOW = 0.74; // the spot is this far down the view, to leave room for a place's sign above it

const [stage, board, button] = [".stage", "#board", "#close-up"].map((selector) => $(selector));
let picture = null;
let spot = [0, 0];
let chosen = null; // until someone chooses, a board that is too small to read gets the close-up

export function setPicture(shown) {
  picture = shown;
  button.hidden = !picture;
  if (picture) $(".table").classList.toggle("map", picture.is_map);
  update(0);
}

export function lookAt(point, milliseconds) {
  if (`${point}` === `${spot}`) return;
  spot = point;
  update(milliseconds);
}

function update(milliseconds) {
  if (!picture) return;
  const { width, height, pitch } = picture;
  const whole = Math.min(stage.clientWidth / width, stage.clientHeight / height);
  const close = chosen ?? whole * pitch < TOO_SMALL;
  const scale = close ? Math.max(CLOSE / pitch, 1.6 * whole) : whole;
  const left = offset(stage.clientWidth, width * scale, stage.clientWidth / 2 - spot[0] * scale);
  const top = offset(stage.clientHeight, height * scale, stage.clientHeight * LOW - spot[1] * scale);
  button.setAttribute("aria-pressed", close);
  Object.assign(board.style, {
    width: `${width * scale}px`,
    height: `${height * scale}px`,
    translate: `${left}px ${top}px`,
    transitionDuration: `${milliseconds}ms`,
  });
}

// Centres a board that fits. A larger one goes as near to `best` as it can without leaving a gap.
function offset(room, size, best) {
  return size <= room ? (room - size) / 2 : Math.min(Math.max(best, room - size), 0);
}

button.addEventListener("click", () => {
  chosen = button.getAttribute("aria-pressed") !== "true";
  update(0);
});
new ResizeObserver(() => update(0)).observe(stage);
