// Turns pointers and keys into presses, and times them. The box decides what a press means.

import { $, pause } from "./page.js";
import { tell } from "./tab.js";

const KEYS = [" ", "Enter"]; // these press whichever button has the focus
const PRESENTER_KEYS = { PageDown: "pad", PageUp: "small" };
const REPORT_EVERY = 0.1; // seconds, while a button is held

let presses = 0; // the number pad's keys are counted among them
let releasedAt = 0;

// Whether a key is the browser's own, or is meant for a field or a dialog.
export const isNotForTheBox = (event) =>
  event.altKey || event.ctrlKey || event.metaKey || event.target.closest("input, select, textarea, dialog");

// The captions scroll with the arrows and the page keys while they have the focus.
export const scrollsCaptions = (event) => event.target.id === "captions" && /^(Arrow|Page)/.test(event.key);

export function sendKey(key, { timeStamp }) {
  tell("key", { key, number: ++presses, pause_ms: Math.round(timeStamp - releasedAt) });
  releasedAt = timeStamp;
}

export const focusBig = () => $("#big").focus({ preventScroll: true });

// Starts a press at a time on the page's clock, and returns the function that ends it.
// Each report describes the whole press so far, so it does not matter if an earlier one is lost.
function beginPress(button, pressedAt) {
  const press = { button, number: ++presses, pause_ms: Math.round(pressedAt - releasedAt) };
  let released = false;
  const report = (now) => tell("press", { ...press, held_ms: Math.round(now - pressedAt), released });
  (async () => {
    for (let now = pressedAt; !released; now = performance.now()) {
      await report(now);
      await pause(REPORT_EVERY);
    }
  })();
  return (now) => {
    released = true;
    releasedAt = now;
    report(now);
  };
}

// Returns a function that sets the button down or up at the time of an event.
function wire(control, button, claimSound) {
  let release = null; // set while the button is down
  const set = (down, { timeStamp }, pressed = button) => {
    if (down === Boolean(release)) return;
    claimSound();
    control.classList.toggle("down", down);
    release?.(timeStamp);
    release = down ? beginPress(pressed, timeStamp) : null;
  };
  let byPointer = false;
  control.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    byPointer = true;
    control.setPointerCapture(event.pointerId);
    set(true, event);
  });
  control.addEventListener("lostpointercapture", (event) => set(false, event));
  control.addEventListener("contextmenu", (event) => event.preventDefault());
  // A screen reader or a voice command gives a click and nothing else.
  control.addEventListener("click", (event) => {
    claimSound(); // on a touch screen, sound may begin only at the click
    if (!(byPointer && event.detail)) for (const down of [true, false]) set(down, event);
    byPointer = false;
  });
  addEventListener("keyup", (event) => {
    if (!(release && (KEYS.includes(event.key) || event.key in PRESENTER_KEYS))) return;
    event.preventDefault();
    set(false, event);
  });
  addEventListener("blur", (event) => set(false, event));
  return set;
}

// `claimSound` is called during each gesture, since only then may a page start its sound.
// `menuHold` returns how many seconds the small button must be held to open the menu.
export function wireButtons(claimSound, menuHold) {
  const [big, small, pad] = ["big", "small", "pad"].map((name) => wire($(`#${name}`), name, claimSound));
  const byName = { big, small, pad };

  addEventListener("keydown", (event) => {
    if (isNotForTheBox(event) || scrollsCaptions(event)) return;
    const focused = event.target.closest("a, button")?.id ?? "big";
    const name = KEYS.includes(event.key) ? focused : PRESENTER_KEYS[event.key];
    if (!(name in byName)) return;
    event.preventDefault();
    // A key reports itself as the pad's Enter, so that the box can tell when it is part of mashing.
    if (!event.repeat) byName[name](true, event, name === "small" ? name : "pad");
  });

  // After a click or a tap on any other button, Space and Enter still work the big one.
  addEventListener("mousedown", (event) => {
    if (!event.target.closest("button") || event.target.closest("dialog")) return;
    event.preventDefault();
    focusBig();
  });

  // Menu counts as a long press of the small button, for those who cannot hold a key.
  $("#menu").addEventListener("click", ({ timeStamp }) => {
    claimSound();
    focusBig();
    beginPress("small", timeStamp - 1000 * (menuHold() + 0.1))(timeStamp);
  });
}
