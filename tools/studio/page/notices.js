// The line at the top right, and errors, which lie over the last good picture.
import { byId, make } from "./dom.js";

const state = { isConnected: true, isLoading: true, isSlow: false, loadError: "", drawError: "", speed: "" };

/** @param {Partial<typeof state>} changes */
export function notify(changes) {
  Object.assign(state, changes);
  const [heading, text] = !state.isConnected ? ["The studio has stopped", "Run kiln studio again, and this page will go on."]
    : state.loadError ? ["Could not load", state.loadError]
    : ["Could not draw", state.drawError];
  const error = byId("error");
  error.hidden = !text;
  if (text) [error.children[0].textContent, error.children[1].textContent] = [heading, text];

  const activity = state.isLoading ? "Loading…" : state.isSlow ? "Drawing…" : "";
  const isBusy = activity && state.isConnected;
  byId("status").className = isBusy ? "busy" : text ? "failed" : "";
  byId("status").textContent = isBusy ? activity : text ? heading : state.speed;
}

/** @param {Error} error */
export const showError = (error) => notify({ drawError: error.message });

/** @param {Status} status */
export function showStatus({ input, loading, error, warnings }) {
  document.title = `${input.split("/").at(-1)} · kiln studio`;
  byId("input").textContent = input;
  byId("warnings").hidden = warnings.length === 0;
  byId("warnings").replaceChildren(...warnings.map((warning) => make("li", {}, warning)));
  notify({ isConnected: true, isLoading: loading, loadError: error });
}
