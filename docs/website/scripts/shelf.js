// Notebooks that the learner has opened: handouts, and work that an upload took the place of.

import { createStore, del, entries, get, set } from "idb-keyval";
import { SITE } from "./store.js";

let store;
const shelf = () => (store ??= createStore(SITE, "notebooks"));

/** Keep a notebook, and promise its id. The same file has the same id, and so the same answers. */
export async function shelve(name, notebook, files = {}) {
  const same = (await shelved()).find(([, kept]) => JSON.stringify(kept.notebook) === JSON.stringify(notebook));
  const id = same?.[0] ?? `opened-${Date.now()}`;
  await set(id, { name, notebook, files: { ...same?.[1].files, ...files }, opened: Date.now() }, shelf());
  return id;
}

export const shelved = () => entries(shelf());
export const fromShelf = (id) => get(id, shelf());
export const unshelve = (id) => del(id, shelf());
