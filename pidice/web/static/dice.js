// The large dice that take the board's place when the game has no board to show.

import { $, element } from "./page.js";

// Where the pips of each number stand in a grid of three by three, counted row by row.
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

let shown = "";

// A number is drawn as pips, a picture by its style, and text is written on the die.
export function makeDie(face) {
  const die = element("div", { className: "die" });
  if (typeof face === "number" && face in PIPS) {
    for (const at of PIPS[face]) {
      die.appendChild(element("i")).style.gridArea = `${1 + Math.floor(at / 3)} / ${1 + (at % 3)}`;
    }
  } else if (face.picture) {
    die.append(element("b", { className: face.picture }));
  } else {
    die.append(element("span", {}, face));
    die.style.setProperty("--letters", Math.max(2, ...`${face}`.split(" ").map((word) => word.length)));
  }
  return die;
}

// With no roll to show, there is one die with a question mark.
export function showDice(faces) {
  if (shown === JSON.stringify(faces)) return;
  shown = JSON.stringify(faces);
  $("#no-board").replaceChildren(...(faces.length ? faces : ["?"]).map(makeDie));
  $("#no-board").style.setProperty("--columns", Math.ceil(Math.sqrt(faces.length || 1)));
}
