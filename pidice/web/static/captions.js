// Shows what the box has said, newest last, with the sentence that is being spoken marked.

import { $, $$, element } from "./page.js";

const log = $("#captions");
let newest = 0;

new ResizeObserver(() => (log.scrollTop = log.scrollHeight)).observe(log);

export function showCaptions(said) {
  const kept = said.map(({ number }) => `speech-${number}`);
  for (const line of $$("p", log)) if (!kept.includes(line.id)) line.remove();
  for (const speech of said.filter(({ number }) => number > newest)) {
    newest = speech.number;
    const line = element("p", { id: `speech-${speech.number}` });
    for (const [index, { caption, language }] of speech.parts.entries()) {
      const id = `part-${speech.number}-${index}`;
      if (caption) line.append(element("span", { id, lang: language }, caption), " ");
    }
    log.append(line);
    log.scrollTop = log.scrollHeight;
  }
}

export function markCaption(speech, index) {
  const part = $(`#part-${speech.number}-${index}`);
  if (!part) return;
  $(".now", log)?.classList.remove("now");
  part.classList.add("now");
  if (part.offsetTop < log.scrollTop) log.scrollTop = part.offsetTop;
  const below = part.offsetTop + part.offsetHeight - log.clientHeight;
  if (below > log.scrollTop) log.scrollTop = below;
}

// A screen reader should not talk over the box's own voice.
export function announceCaptions(wanted) {
  log.setAttribute("aria-live", wanted ? "polite" : "off");
}
