// The Voice page: the progress, the pages of lines, a trial turn, sets as files, and removing.

import { Refusal, askSurely, request } from "./ask.js";
import { ignoreDoubleTaps } from "./double-taps.js";
import { wireMemos } from "./memos.js";
import { $, $$, attempt, element, fill, onFile, report, write } from "./page.js";
import { askVoice, hear, hearLine, language } from "./recordings.js";
import { Studio } from "./studio.js";
import { download, upload } from "./transfer.js";

const [chooser, list, set] = [$("#page"), $("#lines"), $("#set")];
let pages = [];

const studio = new Studio({ show, reached: (line) => showPage(pages.findIndex((page) => page.lines.includes(line))) });
const ticked = () => $$("input:checked", list).map(({ value }) => value);
// A phone may load the page again while its owner is in the recording app.
const remember = () => history.replaceState({ page: chooser.selectedIndex, ticked: ticked() }, "");

function show(progress) {
  const chosen = chooser.selectedIndex;
  pages = progress.pages;
  write($("#summary"), progress.summary);
  $("#share").value = progress.share;
  $("#export").disabled = $("#remove-all").disabled = !progress.has_any;
  write($("#bring-back"), progress.bring_back);
  $("#bring-back").hidden = !progress.bring_back;
  chooser.replaceChildren(...pages.map(({ title }) => new Option(title)));
  studio.lines = pages.flatMap((page) => page.lines);
  if (pages[chosen]) showPage(chosen);
}

function showPage(number, ticks = null) {
  const { lines } = pages[number];
  chooser.selectedIndex = number;
  list.replaceChildren(...lines.map((line) => row(line, ticks?.includes(line.id) ?? !line.recorded)));
  remember();
}

function row(line, checked) {
  const tick = element("input", { type: "checkbox", value: line.id, checked });
  const { listen, remove } = $("#memos").dataset;
  const buttons = line.recorded ? [lineButton(listen, line, hearLine), lineButton(remove, line, removeLine)] : [];
  return element("li", {}, element("label", { className: "tick" }, tick, line.text), element("span", {}, ...buttons));
}

function lineButton(name, line, action) {
  const button = element("button", { type: "button", ariaLabel: `${name}: ${line.text}` }, name);
  button.addEventListener("click", () => {
    studio.goTo(line);
    attempt($("#memos .complaints"), () => action(line));
  });
  return button;
}

async function removeLine(line) {
  const progress = await askSurely("/voice/remove", { language, id: line.id });
  if (!progress) return;
  show(progress);
  studio.goTo(line);
  $$("input", list).find(({ value }) => value === line.id)?.focus(); // the button that had the focus is gone
}

// Shows the page and ticks in `was`, or else the first page with a line that is not recorded.
async function load(was = null) {
  show(await askVoice("lines"));
  const isKept = Boolean(pages[was?.page]);
  const firstLeft = pages.findIndex(({ lines }) => lines.some((line) => !line.recorded));
  showPage(isKept ? was.page : Math.max(firstLeft, 0), isKept ? was.ticked : null);
  goToFirstUnrecorded();
}

function goToFirstUnrecorded() {
  const { lines } = pages[chooser.selectedIndex];
  studio.goTo(lines.find((line) => !line.recorded) ?? lines[0]);
}

chooser.addEventListener("change", () => {
  showPage(chooser.selectedIndex);
  goToFirstUnrecorded();
});
list.addEventListener("change", remember);
wireMemos({ ticked, saved: (isWhole) => load(isWhole ? null : { page: chooser.selectedIndex }) });

$("#turn").addEventListener("click", () =>
  attempt($("#trial .complaints"), () => {
    studio.stop();
    return hear(async () => {
      const turn = await askVoice("turn");
      write($("#told"), turn.caption);
      write($("#lacks"), turn.note);
      return Uint8Array.from(atob(turn.wav), (letter) => letter.charCodeAt(0)).buffer;
    });
  }),
);

$("#export").addEventListener("click", () =>
  attempt($(".complaints", set), async () => {
    const reply = await request("/voice/export");
    const name = /filename="(.*)"/.exec(reply.headers.get("Content-Disposition"))[1];
    download(await reply.blob(), name);
    report($(".done", set), fill(set.dataset.ready, { name }));
  }),
);

onFile($("#choose-set"), $("#set-file"), $(".complaints", set), async (file) => {
  if (file.size > set.dataset.largest) throw new Refusal([{ text: set.dataset.tooLarge }], 413);
  const bar = Object.assign($("progress", set), { value: 0, hidden: false });
  try {
    const name = await upload("/voice/set/add", file, (share) => (bar.value = share));
    bar.removeAttribute("value");
    const answer = await askSurely("/voice/take_in", { upload: name });
    await load();
    if (answer) report($(".done", set), answer.said);
  } finally {
    bar.hidden = true;
  }
});

ignoreDoubleTaps($("#removing")); // a second "Bring back" would undo the first
for (const [button, path] of [[$("#remove-all"), "/voice/remove_all"], [$("#bring-back"), "/voice/bring_back"]]) {
  button.addEventListener("click", () =>
    attempt($("#removing .complaints"), async () => {
      studio.stop();
      const answer = await askSurely(path, { language });
      if (!answer) return;
      await load();
      report($("#removing .done"), answer.said);
      $("#removing .done").focus(); // the button may be hidden or disabled now
    }),
  );
}

await attempt($("#trouble"), () => load(history.state));
$("#voice").ariaBusy = null;
