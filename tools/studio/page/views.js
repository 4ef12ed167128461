// The view switcher.
import { byId, make, press } from "./dom.js";
import { ask } from "./server.js";
import { change, onChange, session } from "./session.js";

const menu = byId("watches");

/** @param {string} view @param {string} label */
const viewButton = (view, label) => make("button", { value: view, onclick: () => change({ view }) }, label);

/** @param {Description} scene */
export const offerViews = (scene) =>
  byId("views").replaceChildren(viewButton("", "picture"), ...scene.views.map((view) => viewButton(view, view)));

async function listWatches() {
  /** @param {string} text */
  const say = (text) => menu.replaceChildren(make("p", {}, text));
  say("Looking…");
  /** @type {{names: string[]} | void} */
  const reply = await ask("watches").catch((error) => say(error.message));
  if (!reply) return;
  menu.replaceChildren(...reply.names.map((name) => viewButton(`watch:${name}`, name)));
  if (reply.names.length === 0) say("Put WATCH(value); in a shader to see that value here.");
}

addEventListener("click", (event) => {
  menu.hidden = event.target !== byId("watch") || !menu.hidden;
  if (!menu.hidden) listWatches();
});

onChange(() => {
  for (const button of byId("views").querySelectorAll("button")) press(button, button.value === session.view);
  const isWatching = session.view.startsWith("watch:");
  press(byId("watch"), isWatching);
  byId("watch").textContent = isWatching ? session.view : "watch";
});
