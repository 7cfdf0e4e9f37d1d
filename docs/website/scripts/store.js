// The learner's work, in localStorage: written at each key, and a record for each cell, so that
// two tabs never write over one another's cells.

import { HOME } from "./dom.js";

export const SITE = `kmeans-edu ${HOME.pathname}`; // Other sites may share the origin.
const unsaved = new Map(); // What the browser refused to keep, which lasts until the page closes.

/** The records under a heading, such as "cells 04_build_it", by their keys. */
export function records(heading) {
  const prefix = `${SITE} ${heading} `;
  let stored = [];
  try {
    stored = Object.entries(localStorage);
  } catch {} // Storage is switched off. `keep` will say so.
  const mine = [...new Map([...stored, ...unsaved])].filter(([key, text]) => key.startsWith(prefix) && text);
  return new Map(mine.map(([key, text]) => [key.slice(prefix.length), JSON.parse(text)]));
}

/** Store a record, or remove it if `value` is null. */
export function keep(heading, key, value) {
  const name = `${SITE} ${heading} ${key}`, text = value === null ? null : JSON.stringify(value);
  try {
    if (text === null) localStorage.removeItem(name);
    else localStorage.setItem(name, text);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, text);
  }
  dispatchEvent(new Event("km-kept"));
}

export const isAllKept = () => ![...unsaved.values()].some(Boolean);

/** Listen for changes made here or in another tab. A sleeping tab may have missed some. */
export function onChange(listener) {
  for (const name of ["km-kept", "storage", "pageshow", "focus"]) addEventListener(name, listener);
}
