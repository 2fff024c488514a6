// Requests to src/review/server.rs. The URLs are relative, so each carries the session's token.

import { showError } from "#message";

/** @type {(path: string, body: object) => Promise<unknown>} After a failure, it shows why and returns undefined. */
export async function postJson(path, body) {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body) });
    if (response.ok) return await response.json();
    showError(`Nothing was saved. ${await response.text()}`);
  } catch {
    showError("The server does not answer, so nothing can be saved. Start `namesakes review` again.");
  }
  return undefined;
}
