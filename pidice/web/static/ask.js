// Requests to the box. Any failure becomes a Refusal, with a message in the page's language.

const NEEDS_CONFIRMING = 428;

export class Refusal extends Error {
  // A status of 0 means that the box could not be reached.
  constructor(complaints, status = 0) {
    super(complaints[0].text);
    Object.assign(this, { complaints, status });
  }
}

// The box closes its port when a phone's time is up. After that, the network is not to blame.
export function unreachable() {
  const { lost, closesAt } = document.body.dataset;
  return new Refusal([{ text: Date.now() >= closesAt ? document.querySelector("#closed").textContent : lost }]);
}

export async function request(path, data = {}, options = {}) {
  const headers = { "Content-Type": "application/json" };
  let reply;
  try {
    reply = await fetch(path, { method: "POST", headers, body: JSON.stringify(data), ...options });
  } catch {
    throw unreachable();
  }
  if (reply.ok) return reply;
  const failed = { complaints: [{ text: document.querySelector("#failed").textContent }] };
  const answer = await reply.json().catch(() => failed);
  throw new Refusal(answer.complaints, reply.status);
}

export async function ask(path, data, options) {
  return (await request(path, data, options)).json();
}

// For a request that could end a game or lose a board, which the box wants confirmed first.
// Returns null if the owner says no.
export async function askSurely(path, data) {
  try {
    return await ask(path, data);
  } catch (refusal) {
    if (refusal.status !== NEEDS_CONFIRMING) throw refusal;
    const answer = { [refusal.complaints[0].field]: true };
    return (await confirmed(refusal.message)) ? askSurely(path, { ...data, ...answer }) : null;
  }
}

export function confirmed(question) {
  const dialog = document.querySelector("#confirm");
  dialog.querySelector("h2").textContent = question;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
