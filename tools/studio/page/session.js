// All that the user has chosen. The server keeps none of it: each request carries what it needs.

/** @returns {Edits} */
export const noEdits = () => ({ values: [], camera: null, moves: {} });

export const session = { time: 0, playing: false, view: "", edits: noEdits() };

/** In a path, this index adds an item to a list. */
export const listEnd = 1 << 30;

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export const onChange = (listener) => listeners.push(listener);

/** @param {Partial<typeof session>} changes */
export function change(changes = {}) {
  Object.assign(session, changes);
  for (const listener of listeners) listener();
}

/** @param {Partial<Edits>} changes */
export const edit = (changes) => change({ edits: { ...session.edits, ...changes } });

/** @param {string} material @param {Path[0]} name */
export const editsWithout = (material, name) =>
  session.edits.values.filter((other) => other.material !== material || other.path[0] !== name);

/**
 * Edits are replayed in order, but a slider's many steps need only the last.
 * @param {ValueEdit} next
 */
export function editValue(next) {
  const values = next.path.length === 1 ? editsWithout(next.material, next.path[0]) : [...session.edits.values];
  const last = values.at(-1);
  const isSameControl = last?.material === next.material && last?.path.join() === next.path.join();
  if (isSameControl && last?.value !== null && next.value !== null && next.path.at(-1) !== listEnd) values.pop();
  edit({ values: [...values, next] });
}

/**
 * What a save changes wins over the page's edits, so pasted TOML does not count twice.
 * @param {Description} before @param {Description} after
 */
export function dropEditsSavedOver(before, after) {
  /** @param {(scene: Description) => unknown} part */
  const isKept = (part) => JSON.stringify(part(before)) === JSON.stringify(part(after));
  const { values, camera, moves } = session.edits;
  session.edits = {
    values: values.filter(({ material, path }) => isKept((scene) => {
      const found = scene.materials.find(({ name }) => name === material);
      return [found?.saved[path[0]], found?.params.find(({ name }) => name === path[0])];
    })),
    camera: isKept((scene) => scene.camera) ? camera : null,
    moves: Object.fromEntries(Object.entries(moves).filter(([name]) => isKept((scene) => scene.players[name]))),
  };
}
