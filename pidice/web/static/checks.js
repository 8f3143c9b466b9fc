// The Help page's "Check the box", and the dialog in which the owner tries one part.

import { ask } from "./ask.js";
import { $, attempt, element, fill, pause, report, write } from "./page.js";
import { download } from "./transfer.js";

const STEP_SECONDS = 0.5; // If these requests stop, the box ends the trial by itself.
const [card, dialog] = [$("#checking"), $("#trial")];
const [complaints, summary] = [$(".complaints", card), $("#summary")];
let last = { findings: [] };
let checking = false;
let restores = 0; // counted so that a check which overlaps a restore is not shown

const isFault = ({ check }) => check.outcome === "fault";

function row(finding) {
  const { part, name, verdict, lines, trial, check } = finding;
  const heading = element("h3", {}, name, element("span", { className: "unseen" }, ": "), element("span", {}, verdict));
  const made = element("li", { id: `part-${part}`, className: check.outcome }, heading);
  made.append(...lines.map((line) => element("p", {}, line)));
  if (!trial) return made;
  const button = element("button", { ariaLabel: `${card.dataset.try}: ${name}` }, card.dataset.try);
  button.addEventListener("click", () => attempt(complaints, () => tryPart(finding)));
  made.append(element("p", {}, button));
  return made;
}

function show() {
  $("#findings").replaceChildren(...last.findings.map(row));
  $("#report").parentElement.hidden = !last.findings.length;
  const parts = last.findings.filter(isFault).map(({ name }) => name);
  write(summary, parts.length ? fill(card.dataset.faulty, { parts: parts.join(", ") }) : card.dataset.sound);
}

// Returns the finding, or nothing if the owner cancels.
// Only one request is sent at a time, so that a late step cannot start the trial again.
async function runTrial({ part, trial }) {
  let [answer, wake] = [null, () => {}];
  const choice = ([value, label]) =>
    element("button", { type: "button", value, onclick: () => wake((answer = value)) }, label);
  write($("h2", dialog), trial.question);
  $("#answers").replaceChildren(...trial.answers.map(choice));
  dialog.showModal();
  while (dialog.open) {
    const given = answer;
    answer = null;
    const { finding, said } = await ask(given ? "/help/answer" : "/help/beat", { part, answer: given });
    if (finding) return finding;
    if (said) write($(".done", dialog), said);
    if (!answer) await Promise.race([pause(STEP_SECONDS), new Promise((resolve) => (wake = resolve))]);
  }
  await ask("/help/stop");
}

async function tryPart(before) {
  const found = await runTrial(before).finally(() => dialog.close());
  if (!found) return;
  last.findings = last.findings.map((each) => (each.part === found.part ? found : each));
  show();
  const made = Object.assign($(`#part-${found.part}`), { tabIndex: -1 });
  made.focus();
  made.scrollIntoView({ block: "nearest" });
}

// After a restore, the results describe files that the box no longer has.
export function forgetResults() {
  restores += 1;
  last = { findings: [] };
  show();
  for (const message of [summary, $(".done", card)]) write(message, "");
}

$("#check").addEventListener("click", async () => {
  if (checking) return;
  checking = true;
  write(summary, card.dataset.working);
  await attempt(complaints, async () => {
    const restoresBefore = restores;
    const results = await ask("/help/check").finally(() => write(summary, ""));
    if (restores !== restoresBefore) return;
    last = results;
    show();
    summary.scrollIntoView({ block: "start" });
  });
  checking = false;
});

$("#report").addEventListener("click", () => {
  const checks = last.findings.map(({ check }) => check);
  const whole = { ...last.report, ok: !last.findings.some(isFault), checks };
  download(new Blob([JSON.stringify(whole, null, 2)], { type: "application/json" }), "doctor.json");
  report($(".done", card), fill(card.dataset.ready, { name: "doctor.json" }));
});
