// Calls to the server. Each fails with an Error whose message is for the player.

import { notify } from "./dom.js";

const PATIENCE = 30_000;

export class Offline extends Error {}

export async function call(name, body = {}) {
  let response, answer;
  try {
    response = await fetch(`api/${name}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE),
    });
    answer = await response.json();
  } catch {
    throw new Offline("The game's server cannot be reached. Nothing is lost: your games are saved there.");
  }
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** The answer, or nothing once the player has been told what went wrong. */
export const attempt = (name, body) => call(name, body).catch((error) => notify(error.message));
