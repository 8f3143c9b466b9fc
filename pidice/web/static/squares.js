// The editor's picture, with a button on each square. Two choices make a snake or a ladder.

import { $, element, svgAddress } from "./page.js";

const SMALLEST = 26; // the fewest pixels that a finger can hit; a board that needs more room scrolls
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Squares {
  #group = $("#squares");
  #centres = {};
  #layout = "";
  #first = null;

  // `begun(square)` is called after the first choice, or with null if it is taken back.
  // `joined(start, end)` is called after the second.
  constructor({ begun, joined }) {
    Object.assign(this, { begun, joined });
    this.#group.addEventListener("click", ({ target }) => target.value && this.#choose(target));
    this.#group.addEventListener("keydown", (event) => this.#key(event));
    this.#group.addEventListener("focusin", ({ target }) => {
      for (const button of this.#group.children) button.tabIndex = button === target ? 0 : -1;
    });
  }

  show({ picture, squares: names, numbered, at_fault: atFault }) {
    $("#picture").src = svgAddress(picture.svg);
    const layout = JSON.stringify(picture.centres);
    if (layout !== this.#layout) this.#layOut(picture, Object.keys(names));
    this.#layout = layout;
    this.#group.classList.toggle("unnumbered", !numbered);
    for (const button of this.#group.children) {
      button.setAttribute("aria-label", names[button.value]);
      button.classList.toggle("at-fault", atFault.includes(button.value));
    }
  }

  get isMidway() {
    return this.#first !== null;
  }

  forget() {
    this.#first?.setAttribute("aria-pressed", "false");
    this.#first = null;
  }

  #layOut({ centres, width, height, pitch }, squares) {
    this.#centres = centres;
    if (this.#first) this.#choose(this.#first);
    const share = (length, whole) => `${(100 * length) / whole}%`;
    const buttons = squares.map((square, index) => {
      const button = element("button", { value: square, tabIndex: index ? -1 : 0 });
      button.setAttribute("aria-pressed", "false");
      Object.assign(button.style, {
        left: share(centres[square][0] - pitch / 2, width),
        top: share(centres[square][1] - pitch / 2, height),
        width: share(pitch, width),
        height: share(pitch, height),
      });
      return button;
    });
    this.#group.replaceChildren(...buttons);
    $("#board").style.setProperty("--shape", width / height);
    $("#board").style.minWidth = `${(SMALLEST * width) / pitch}px`;
  }

  #choose(button) {
    const first = this.#first;
    this.forget();
    if (first && first !== button) return this.joined(first.value, button.value);
    if (!first) (this.#first = button).setAttribute("aria-pressed", "true");
    this.begun(first ? null : button.value);
  }

  #key(event) {
    if (event.key === "Escape" && this.#first) this.#choose(this.#first);
    const way = ARROWS[event.key];
    const ends = { Home: this.#group.firstChild, End: this.#group.lastChild };
    if (!way && !ends[event.key]) return;
    event.preventDefault();
    (way ? this.#nearest(event.target, way) : ends[event.key])?.focus();
  }

  #nearest(from, [right, down]) {
    const [x, y] = this.#centres[from.value];
    const cost = (button) => {
      const [dx, dy] = [this.#centres[button.value][0] - x, this.#centres[button.value][1] - y];
      const [ahead, aside] = [dx * right + dy * down, Math.abs(dx * down - dy * right)];
      return ahead > 0.01 ? ahead + 2 * aside : Infinity;
    };
    return [...this.#group.children].reduce((best, b) => (cost(b) < cost(best) ? b : best), from);
  }
}
