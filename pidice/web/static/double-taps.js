// A tap can put another button under the finger, and the second half of a double tap would press it.

const LONGEST_GAP = 500; // milliseconds between the two taps
const FURTHEST = 24; // pixels between them

// Within `area`, a second tap at the same spot does nothing. Keys are not affected.
export function ignoreDoubleTaps(area) {
  let last = null;
  const check = (tap) => {
    if (!tap.detail) return; // a key pressed the button
    const isQuick = last && tap.timeStamp - last.timeStamp < LONGEST_GAP;
    if (isQuick && Math.hypot(tap.clientX - last.clientX, tap.clientY - last.clientY) < FURTHEST) {
      tap.preventDefault();
      tap.stopPropagation();
    } else {
      last = tap;
    }
  };
  area.addEventListener("click", check, { capture: true });
}
