// Uploads files to the box in pieces, and saves downloads.

import { ask } from "./ask.js";
import { element } from "./page.js";

const PIECE = 512 * 1024; // bytes, which fit in one request as base64

export function base64Of(blob) {
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  return new Promise((resolve) => {
    reader.addEventListener("loadend", () => resolve(reader.result?.split(",")[1] ?? ""));
  });
}

// Gives the name by which the box knows the upload. `sent(share)` is called after each piece.
export async function upload(path, blob, sent = () => {}) {
  const [name, size] = [String(Math.random()), blob.size];
  let at = 0;
  do {
    await ask(path, { upload: name, size, at, piece: await base64Of(blob.slice(at, at + PIECE)) });
    at += PIECE;
    sent(Math.min(at / size, 1));
  } while (at < size);
  return name;
}

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
