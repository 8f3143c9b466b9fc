// The board editor: connects its parts, shows the draft's faults, and saves it.

import { Refusal, ask, askSurely } from "./ask.js";
import { Draft } from "./draft.js";
import { wireFiles } from "./files.js";
import { Jumps } from "./jumps.js";
import { $, attempt, complain, dismissAll, onSubmit, report, write } from "./page.js";
import { Rows } from "./rows.js";
import { Shelf } from "./shelf.js";
import { wireSource } from "./source.js";

// The verdict grows to show every fault. The page scrolls along, so that no control moves under a finger.
function keepingToolsStill(change) {
  const tools = $(".tools");
  const before = tools.getBoundingClientRect().top;
  change();
  if (isUsingTools) scrollBy(0, tools.getBoundingClientRect().top - before);
}

let isUsingTools = false;
for (const event of ["pointerdown", "keydown"]) {
  addEventListener(event, ({ target }) => (isUsingTools = !target.closest(".easel, .opener")));
}

function showVerdict({ summary, counts = "", faults }, isFaulty = faults.length > 0) {
  write($("#summary"), summary);
  write($("#counts"), counts);
  write($("#length"), "");
  $(".verdict").classList.toggle("faulty", isFaulty);
  complain($("#faults"), faults);
}

// Names the draft until it is saved, so that the box knows a save that is sent again.
let attemptName = Math.random();

const draft = new Draft({
  opened: () => (attemptName = Math.random()),
  taken() {
    jumps.reset();
    for (const list of lists) list.show();
    shelf.mark();
    dismissAll(true);
  },
  left: () => shelf.mark(),
  reviewed(review, isNewest) {
    if (review.picture) jumps.squares.show(review);
    if (!isNewest) return;
    keepingToolsStill(() => showVerdict(review));
    jumps.show(review.jumps);
  },
  measured({ length, warnings }) {
    keepingToolsStill(() => {
      write($("#length"), length);
      complain($("#faults"), warnings);
    });
  },
  failed(refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    keepingToolsStill(() => showVerdict({ summary: refusal.message, faults: [] }, true));
  },
});
const jumps = new Jumps(draft);
const lists = ["events", "first_throws"].map((key) => new Rows(draft, key));
const showText = wireSource(draft);
const shelf = new Shelf(draft, jumps, showText);
wireFiles({ draft, jumps, shelf, showText });

onSubmit($("#draft"), $("#complaints"), async (button) => {
  if (!(await jumps.settle()) || !draft.data) return;
  const sent = structuredClone(draft.data);
  const how = { new_game: button?.id === "save-and-play", copy: button?.id === "save-copy" };
  const answer = await askSurely("/editor/save", { ...sent, ...how, attempt: attemptName });
  if (!answer) return;
  const [saved] = await Promise.all([ask("/editor/open", { board: answer.board }), shelf.load()]);
  if (draft.data.version === sent.version) {
    // What was entered while the box was saving goes on top of what it saved.
    const form = withChanges(saved.form, sent.form, draft.data.form);
    // Undoing past a save that merged in other changes would lose those.
    const keepHistory = !answer.merged;
    draft.take({ ...saved, form }, JSON.stringify(sent) !== JSON.stringify(draft.data), { keepHistory });
  }
  attemptName = Math.random();
  report($("#saved"), answer.said);
});

// Makes in `table` the changes that lead from `before` to `after`.
function withChanges(table, before, after) {
  const changed = { ...table };
  for (const key of Object.keys({ ...before, ...after })) {
    if (JSON.stringify(after[key]) === JSON.stringify(before[key])) continue;
    if (after[key]?.constructor === Object) changed[key] = withChanges(table[key], before[key], after[key]);
    else if (after[key] === undefined) delete changed[key];
    else changed[key] = after[key];
  }
  return changed;
}

const isRestored = draft.restore();
const { pairs = "", source } = draft.aside;
if (isRestored) {
  $("#typed textarea").value = pairs;
  jumps.reset("restored");
  if (source) showText(source);
}
const wantsHouseRules = location.hash === "#house"; // the Settings page links here, for the board in play
attempt($("#opener .complaints"), async () => {
  const board = await draft.inTurn(async () => {
    const board = await shelf.load(wantsHouseRules);
    if (draft.data) return board;
    const opened = await ask("/editor/open", { board });
    if (opened.form) draft.take(opened, false);
    else if (!source) showText(opened);
    return board;
  });
  if (!wantsHouseRules) return;
  history.replaceState(history.state, "", location.pathname);
  if (draft.data && draft.data.board !== board) await shelf.open({ board });
  $("#house").open = true;
  $("#house summary").focus();
  $("#house").scrollIntoView();
});
