// Dice that can be tapped, the choices on offer, and the score sheet. The box supplies every word,
// and says what each way of marking the dice means.

import { focusBig } from "./buttons.js";
import { makeDie } from "./dice.js";
import { $, $$, element } from "./page.js";
import { tell } from "./tab.js";

let mat = null;
let marks = 0; // one bit for each die
let claimSound = null;

export const wireMat = (claim) => (claimSound = claim);

const differ = (a, b) => JSON.stringify(a) !== JSON.stringify(b);

// The dice that she kept before this throw start out marked, as they would lie apart on a table.
const keptMarks = () => mat.dice.reduce((bits, { kept }, place) => bits | (kept << place), 0);

function send({ choice }, isFinal) {
  claimSound();
  tell("choose", { choice, changes: mat.changes, is_final: isFinal });
  if (isFinal) focusBig(); // the button that had the focus is about to go
}

function offerButton(offer) {
  return element("button", { onclick: () => send(offer(), true) }, offer().words);
}

function toggle(place) {
  marks ^= 1 << place;
  showMarks();
  send(mat.by_marks[marks], false);
}

function showMarks() {
  if (!mat.by_marks.length) return;
  $$("#hand button").forEach((die, place) => (die.ariaPressed = Boolean(marks & (1 << place))));
  $("#marked").textContent = mat.by_marks[marks].words;
}

function showHand() {
  const dice = mat.dice.map(({ face, kept }, place) => {
    const how = { ariaLabel: face, ariaPressed: kept, disabled: !mat.by_marks.length };
    return element("button", { ...how, onclick: () => toggle(place) }, makeDie(face));
  });
  $("#hand").replaceChildren(...dice);
  $("#hand").ariaLabel = mat.title;
  const offers = mat.others.map((offer) => offerButton(() => offer));
  if (mat.by_marks.length) {
    offers.unshift(Object.assign(offerButton(() => mat.by_marks[marks]), { id: "marked", className: "main" }));
  }
  $("#offers").replaceChildren(...offers);
  $("#offers").scrollTop = 0;
}

function showSheet({ title, headings, rows, seat }) {
  const turn = (column) => (column === seat ? "turn" : "");
  const top = headings.map((text, n) => element("th", { scope: "col", className: turn(n - 1) }, text));
  const lines = rows.map(({ name, cells, is_sum }) => {
    const points = cells.map((text, n) => element("td", { className: turn(n) }, text));
    return element("tr", { className: is_sum ? "sum" : "" }, element("th", { scope: "row" }, name), ...points);
  });
  const parts = [element("thead", {}, element("tr", {}, ...top)), element("tbody", {}, ...lines)];
  $("#score-sheet").replaceChildren(element("table", {}, element("caption", { className: "unseen" }, title), ...parts));
  $("#score-sheet").ariaLabel = title;
}

// A part is rebuilt only when it has changed, so that a screen reader keeps its place.
export function showMat(next) {
  const last = mat;
  mat = next;
  $("#mat").hidden = !mat?.dice.length;
  $("#score-sheet").hidden = !mat;
  if (!mat) return;
  const hand = (of) => of && [of.changes, of.title, of.dice, of.by_marks, of.others];
  const isNewHand = differ(hand(last), hand(mat));
  if (isNewHand || (last.has_marks && !mat.has_marks)) marks = keptMarks();
  if (isNewHand) showHand();
  showMarks();
  if (differ(last?.sheet, mat.sheet)) showSheet(mat.sheet);
}
