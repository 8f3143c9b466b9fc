// Boards as files: importing, editing as text, exporting and printing.

import { Refusal, ask, request } from "./ask.js";
import { $, attempt, fill, onSubmit, report } from "./page.js";
import { base64Of, download } from "./transfer.js";

const files = $("#files");
const [complaints, done] = [$(".complaints", files), $(".done", files)];

function offerDownload(blob, name) {
  download(blob, name);
  report(done, fill(files.dataset.ready, { name }));
}

export function wireFiles({ draft, jumps, shelf, showText }) {
  const onDraft = (action) => async () => (await jumps.settle()) && draft.data && action();
  const onClick = (id, action) => $(id).addEventListener("click", () => attempt(complaints, onDraft(action)));

  async function importFiles(chosen) {
    if (chosen.some(({ size }) => size > files.dataset.largest)) throw new Refusal([{ text: files.dataset.tooLarge }], 413);
    const uploads = await Promise.all(chosen.map(async (file) => ({ name: file.name, content: await base64Of(file) })));
    if (!(await shelf.open({ files: uploads })) || $("#source").open) return;
    const imported = fill(files.dataset.imported, { name: chosen.map(({ name }) => name).join(" + ") });
    report(done, `${imported} ${$("#left-out").textContent}`.trim());
  }

  // The button stands in for the file field, whose own words are in the browser's language.
  $("#import").addEventListener("click", () => $("#upload").click());
  $("#upload").addEventListener("change", ({ target }) => {
    const chosen = [...target.files];
    target.value = ""; // so that the same files can be chosen again
    if (chosen.length) attempt(complaints, () => importFiles(chosen));
  });

  onClick("#as-text", async () => showText({ ...draft.data, ...(await ask("/editor/text", draft.data)) }));

  onClick("#export", async () => {
    const { text, stem } = await ask("/editor/export", draft.data);
    offerDownload(new Blob([text], { type: "application/toml" }), `${stem}.toml`);
  });

  const print = async () => {
    const sheet = $("#printer").elements.sheet.value;
    const { stem } = await ask("/editor/export", draft.data);
    report(done, files.dataset.working);
    const printing = request("/editor/print", { ...draft.data, sheet });
    const reply = await printing.finally(() => (done.textContent = ""));
    offerDownload(await reply.blob(), `${stem}-${sheet}.pdf`);
  };
  onSubmit($("#printer"), complaints, onDraft(print));
}
