// The number pad: the same keys as on the box, and a pad on the page for touch screens.

import { focusBig, isNotForTheBox, scrollsCaptions, sendKey } from "./buttons.js";
import { $, $$ } from "./page.js";

const NAMED_KEYS = {
  next: ["+", "ArrowRight", "ArrowDown"],
  previous: ["-", "ArrowLeft", "ArrowUp"],
  back: ["Backspace", ".", ",", "Escape"],
  repeat: ["*", "r"],
  menu: ["/", "m"],
};

// With Num Lock off, a pad's keys call themselves arrows and the like, so they go by their place.
function keyOf({ code, key }) {
  if (code === "NumpadDecimal") return "back";
  const digit = /^Numpad(\d)$/.exec(code)?.[1] ?? /^\d$/.exec(key)?.[0];
  return digit ?? Object.keys(NAMED_KEYS).find((name) => NAMED_KEYS[name].includes(key));
}

// `claimSound` is called during each gesture, since only then may a page start its sound.
export function wireNumberPad(claimSound) {
  const onKey = (event) => {
    const key = keyOf(event);
    if (!key || isNotForTheBox(event) || scrollsCaptions(event)) return;
    // Someone who dictates could say a letter by chance, so letters need the big button's focus.
    if (/^[a-z]$/.test(event.key) && event.target.id !== "big") return;
    event.preventDefault();
    event.stopPropagation(); // or the pad's 3 and 9 would also count as PageDown and PageUp
    if (event.repeat) return;
    focusBig(); // so that Enter ends the number, and does not follow a link
    claimSound();
    sendKey(key, event);
  };
  addEventListener("keydown", onKey, { capture: true });

  for (const button of $$("#number-pad [value]")) {
    button.addEventListener("click", (event) => {
      claimSound();
      sendKey(button.value, event);
    });
  }
  $("#show-pad").addEventListener("click", () => {
    $("#number-pad").hidden = !$("#number-pad").hidden;
    $("#show-pad").setAttribute("aria-expanded", !$("#number-pad").hidden);
  });
}
