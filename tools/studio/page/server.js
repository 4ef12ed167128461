import { session } from "./session.js";

/**
 * A reply is a line of JSON, then a frame's pixels if there are any.
 * @param {Response} response
 */
export async function read(response) {
  if (!response.ok) throw new Error(`The server answered ${response.status} ${response.statusText}.`);
  const bytes = new Uint8ClampedArray(await response.arrayBuffer());
  const end = bytes.indexOf(10);
  const reply = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return { ...reply, pixels: bytes.subarray(end + 1) };
}

/**
 * Resolves once the worker has done its part.
 * @param {string} action
 * @param {object} details
 */
export function send(action, details = {}) {
  const { time, view, edits } = session;
  return fetch("ask", { method: "POST", body: JSON.stringify({ action, time, view, edits, ...details }) });
}

/** @param {Response} response */
export async function readAnswer(response) {
  const reply = await read(response);
  if (reply.error) throw new Error(reply.error);
  return reply;
}

/** @param {string} action @param {object} details */
export const ask = async (action, details = {}) => readAnswer(await send(action, details));

/**
 * However often the result is called, one run of the job is under way, and one more follows if it was asked for.
 * @param {() => Promise<unknown>} job @param {(error: Error) => void} onError
 */
export function coalesced(job, onError) {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    while (isWanted) {
      isWanted = false;
      await job().catch(onError);
    }
    isRunning = false;
  };
}

/** @param {(status: Status | null) => void} listener Null means that the server is gone. */
export async function followStatus(listener) {
  for (let seen = -1; ;) {
    /** @type {Status | null} */
    const status = await fetch(`status/${seen}`, { method: "POST" }).then(read).catch(() => null);
    seen = status?.number ?? -1;
    listener(status);
    if (!status) await new Promise((resolve) => setTimeout(resolve, 1000));
  }
}
