// Sends this tab's messages to the box, in order. A message that gets no reply is sent again,
// and the box takes care to count it once.

import { ask } from "./ask.js";
import { pause } from "./page.js";

const GIVE_UP_AFTER = 10_000; // milliseconds; an older press would only take the players by surprise

export const tab = crypto.getRandomValues(new Uint32Array(2)).join("-");
let queue = Promise.resolve();

async function deliver(path, data, deadline) {
  for (let patience = 1000; Date.now() < deadline; patience += 500) {
    try {
      return await ask(path, data, { signal: AbortSignal.timeout(patience) });
    } catch (refusal) {
      if (refusal.status) return; // the box has refused it, and would do so again
      await pause(0.2);
    }
  }
}

// A failure is not reported here, since the loop that fetches the news reports a lost box.
export function tell(what, data) {
  const deadline = Date.now() + GIVE_UP_AFTER;
  return (queue = queue.then(() => deliver(`/table/${what}`, { tab, ...data }, deadline)));
}

addEventListener("pagehide", () => ask("/table/leave", { tab }, { keepalive: true }).catch(() => {}));
