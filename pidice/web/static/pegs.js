// Draws the board and its pegs. A move has legs, such as a walk and then a ladder, and the peg
// starts on each leg when the voice reaches the words for it.

import { ask } from "./ask.js";
import { setPicture, lookAt } from "./close-up.js";
import { $, svgAddress } from "./page.js";

const STEP = 260; // milliseconds from one square to the next
const GLIDE = 1300; // milliseconds for a jump, such as a snake
const [WIDE, TALL] = [24, 32]; // the size of a peg's drawing
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function makePeg({ colour, initials }) {
  const picture = $("#peg").content.firstElementChild.cloneNode(true);
  $("g", picture).classList.add(colour);
  $("text", picture).textContent = initials;
  return picture;
}

export class Pegs {
  #picture = null;
  #key; // identifies the board's picture; null when the game has no board to show
  #news = null;
  #pegs = [];
  #appearance = "";
  #legsShown = 0; // how many legs of the move have been animated
  #legsHeard = 0; // how many legs the current speech has reached
  #moving = false;

  follow(news) {
    const last = this.#news;
    this.#news = news;
    if (!news.speaking || news.said.at(-1)?.number !== last?.said.at(-1)?.number) this.#legsHeard = 0;
    if (news.move?.number !== last?.move?.number) this.#legsShown = this.#legsHeard = 0;
    if (news.board !== this.#key) this.#fetchPicture(news.board);
    this.#advance();
  }

  hear(cue) {
    const legs = this.#news.move?.legs ?? [];
    const reached = legs.findIndex((leg, index) => index >= this.#legsHeard && leg.cue === cue);
    if (reached >= 0) this.#legsHeard = reached + 1;
    this.#advance();
  }

  get #legsDue() {
    return Math.max(this.#news.move?.told ?? 0, this.#legsHeard);
  }

  async #fetchPicture(key) {
    this.#key = key;
    this.#picture = null;
    $("#no-board").hidden = Boolean(key);
    $("#board").hidden = !key;
    if (!key) return setPicture(null);
    const picture = await ask("/table/picture").catch(() => null);
    if (key !== this.#key) return;
    if (picture?.key !== key) {
      this.#key = undefined; // the next news tries again
      return;
    }
    Object.assign($("#picture"), { src: svgAddress(picture.svg), alt: picture.name });
    $("#pegs").setAttribute("viewBox", `0 0 ${picture.width} ${picture.height}`);
    [this.#picture, this.#legsShown] = [picture, this.#legsDue];
    setPicture(picture);
    this.#placeAll(0);
  }

  async #advance() {
    if (this.#moving) return;
    this.#moving = true;
    while (this.#picture && this.#legsShown < this.#legsDue) {
      const { move } = this.#news;
      await this.#travel(move, move.legs[this.#legsShown++]);
    }
    this.#moving = false;
    this.#legsShown = this.#legsDue; // if the speech was cut off, the peg goes back
    if (this.#picture) this.#placeAll(2 * STEP);
  }

  async #travel({ number }, { seat, path, how }) {
    const [peg, picture] = [this.#pegs[seat], this.#picture];
    if (!peg) return;
    $("#pegs").append(peg); // so that it is drawn on top
    const glides = path.length === 1 && how !== "walk";
    for (const square of path) {
      if (picture !== this.#picture || number !== this.#news.move?.number) return;
      const [from, to] = [peg.spot, picture.centres[square]];
      const over = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2 - (glides ? 0 : picture.pitch / 3)];
      const frames = [from, over, to].map((spot) => ({ transform: transform(spot, this.#size) }));
      const duration = reducedMotion.matches || document.hidden ? 0 : glides ? GLIDE : STEP;
      put(peg, square, to, this.#size);
      lookAt(to, duration);
      await peg.animate(frames, { duration, easing: "ease-in-out" }).finished.catch(() => {});
    }
  }

  #placeAll(milliseconds) {
    const [{ pegs, move }, { centres }] = [this.#news, this.#picture];
    const appearance = JSON.stringify(pegs.map(({ colour, initials }) => [colour, initials]));
    if (appearance !== this.#appearance) {
      this.#appearance = appearance;
      this.#pegs = pegs.map((peg) => $("g", makePeg(peg)));
      this.#pegs.forEach((peg, seat) => (peg.dataset.seat = seat + 1));
      $("#pegs").replaceChildren(...this.#pegs);
    }
    this.#pegs.forEach((peg, seat) => peg.classList.toggle("waits", pegs[seat].role === "waits"));
    const squares = pegs.map(({ square }) => square);
    for (const { seat, path } of move?.legs.slice(move.told, this.#legsShown) ?? []) squares[seat] = path.at(-1);
    for (const square of new Set(squares)) {
      this.#placeOnSquare(square, this.#pegs.filter((_, seat) => squares[seat] === square));
    }
    const followed = move?.legs.length ? move.seat : pegs.findIndex(({ role }) => role && role !== "waits");
    lookAt(centres[squares[followed]], milliseconds);
  }

  // Puts the pegs of one square side by side, in two rows if they are many, and within the board.
  #placeOnSquare(square, pegs) {
    const { centres, pitch, width, height } = this.#picture;
    const rows = pegs.length > 3 ? 2 : 1;
    const columns = Math.ceil(pegs.length / rows);
    const spread = pitch * (rows > 1 ? 1.5 : 1.3);
    const size = Math.min(this.#size, spread / (columns * WIDE), (1.5 * pitch) / (rows * TALL));
    const [across, down] = [WIDE * size, TALL * size];
    const within = (at, span, room) => Math.min(Math.max(at - span / 2, 0), room - span);
    const left = within(centres[square][0], columns * across, width);
    const top = within(centres[square][1], rows * down, height);
    for (const [n, peg] of pegs.entries()) {
      const spot = [left + ((n % columns) + 0.5) * across, top + (Math.floor(n / columns) + 0.5) * down];
      put(peg, square, spot, size);
    }
  }

  // On a map a peg stands taller than the stones, so that it is not taken for one.
  get #size() {
    return (this.#picture.pitch * (this.#picture.is_map ? 1.4 : 1)) / TALL;
  }
}

const transform = ([x, y], size) => `translate(${x}px, ${y}px) scale(${size})`;

function put(peg, square, spot, size) {
  peg.spot = spot;
  peg.dataset.square = square;
  peg.style.transform = transform(spot, size);
}
