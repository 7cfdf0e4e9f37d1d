// A notebook as the site gives it, and the learner's changes to it. Only the changes are stored,
// so a new version of the site brings its new wording and keeps their answers.

import { keep, records } from "./store.js";

const CHECK = /^(?:km\.)?check\(\s*["'](\w+)["']/m;
// The Markdown cell of a written answer, as `answer_cell` in the package writes it.
const LABEL = /^\*\*Your answer to `(\w+)`\*\*:?\s*?(?:\n\n?|$)/, INVITATION = /^\*Double-click here.*\*$/;

/** What the learner has typed in a cell. A written answer's label stays out of the editor. */
export const typedIn = (cell) => (cell.written ? cell.source.replace(LABEL, "").replace(INVITATION, "") : cell.source);

/** The notebook in a file, without its outputs. */
export async function readNotebook(file) {
  try {
    const notebook = JSON.parse(await file.text());
    const bare = (cell) => (cell.cell_type === "code" ? { ...cell, outputs: [], execution_count: null } : cell);
    return { ...notebook, cells: notebook.cells.map(bare) };
  } catch {
    throw new Error(`${file.name} is cut short, or is not a Jupyter notebook (an .ipynb file).`);
  }
}

/** A notebook's cells, each with a key. An answer's key is its exercise, which outlasts an id. */
function keyed(notebook) {
  const cells = notebook.cells.map((json, i) => {
    const source = [json.source ?? ""].flat().join(""), isCode = json.cell_type === "code";
    const tags = json.metadata?.tags ?? [];
    const written = isCode ? undefined : source.match(LABEL)?.[1];
    const checks = isCode ? source.match(CHECK)?.[1] : written;
    return { key: json.id ?? `cell-${i}`, json, source, isCode, tags, checks, written, answers: written ? [written] : [] };
  });
  cells.forEach(({ checks, written }, i) => {
    const binds = new RegExp(`^(?:(?:def|class) +${checks}\\b|(?:\\w+, *)*${checks}(?:, *\\w+)* *=)`, "m");
    if (checks && !written) cells.slice(0, i + 1).findLast((cell) => cell.isCode && binds.test(cell.source))?.answers.push(checks);
  });
  const taken = new Set();
  cells.forEach((cell, i) => {
    if (cell.answers.length) cell.key = `${cell.isCode ? "answer" : "prose"}-${cell.answers[0]}`;
    if (taken.has(cell.key)) cell.key = `copy-${i}`;
    taken.add(cell.key);
    cell.editable = cell.isCode || cell.answers.length > 0;
  });
  return cells;
}

export class Sheet {
  constructor(name, original) {
    Object.assign(this, { name, original, given: keyed(original), heading: `cells ${name}` });
  }

  /** The given cells as they now stand, and among them any that have no given cell (`own`). */
  cells() {
    const changes = records(this.heading), isGiven = (key) => this.given.some((cell) => cell.key === key);
    const own = [...changes].filter(([key]) => !isGiven(key)).sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([key, change]) => ({ key, ...change, own: true, edited: true, editable: true, answers: [], tags: [] }));
    return [
      ...own.filter(({ after }) => after === null),
      ...this.given.flatMap((cell) => [
        changes.has(cell.key) ? { ...cell, source: changes.get(cell.key).source, edited: true } : cell,
        ...own.filter(({ after }) => after === cell.key),
      ]),
      ...own.filter(({ after }) => after !== null && !isGiven(after)),
    ];
  }

  isTouched = () => records(this.heading).size > 0;

  edit({ key, isCode, answers, after }, source) {
    const i = this.given.findIndex((cell) => cell.key === key);
    // Should a later version lack this cell, it stays as the learner's own, after its neighbour.
    if (i >= 0) after = this.given[i - 1]?.key ?? null;
    keep(this.heading, key, source === this.given[i]?.source ? null : { source, isCode, after });
    for (const name of answers) this.mark(name, null);
  }

  type(cell, text) {
    if (!cell.written) return this.edit(cell, text);
    const { source } = this.given.find(({ key }) => key === cell.key);
    this.edit(cell, text ? `${source.match(LABEL)[0].trimEnd()}\n\n${text}` : source);
  }

  restore(cell) {
    keep(this.heading, cell.key, null);
    for (const name of cell.answers) this.mark(name, null);
  }

  /** Add a cell of the learner's own, and return its key. The keys sort by age. */
  add(after, source = "", isCode = true) {
    this.newest = Math.max(Date.now(), (this.newest ?? 0) + 1);
    const key = `own-${this.newest}`;
    keep(this.heading, key, { source, isCode, after });
    return key;
  }

  marks = () => records(`marks ${this.name}`);
  mark = (exercise, status) => keep(`marks ${this.name}`, exercise, status);

  notebook() {
    const cells = this.cells().map(({ json, key, isCode, source }) => ({
      ...(json ?? {
        ...(isCode ? { cell_type: "code", execution_count: null, outputs: [] } : { cell_type: "markdown" }),
        ...(this.original.nbformat_minor >= 5 ? { id: key.slice(0, 64) } : {}),
        metadata: {},
      }),
      source,
    }));
    return { ...this.original, cells };
  }

  /** Whether a notebook checks any of the exercises that this one does. */
  matches(notebook) {
    const names = (cells) => cells.flatMap((cell) => cell.checks ?? []);
    return names(keyed(notebook)).some((name) => names(this.given).includes(name));
  }

  /** Make the work that of another copy of this notebook, perhaps from an older version. */
  replaceWith(notebook) {
    this.cells().filter((cell) => cell.edited).forEach((cell) => this.restore(cell));
    const free = new Set(this.given);
    const words = (cell) => cell.source.trim().split(/\s+/).join(" "); // However its lines were wrapped.
    let after = null;
    for (const theirs of keyed(notebook)) {
      const alike = [...free].filter((cell) => cell.isCode === theirs.isCode);
      const ours = alike.find((cell) => cell.key === theirs.key && cell.answers.length)
        ?? alike.find((cell) => (cell.isCode ? cell.source === theirs.source : words(cell) === words(theirs)))
        ?? alike.find((cell) => cell.editable && theirs.json.id && cell.json.id === theirs.json.id);
      if (ours) {
        if (ours.editable) this.edit(ours, theirs.source);
        free.delete(ours);
        after = ours.key;
      } else if (theirs.source.trim()) this.add(after, theirs.source, theirs.isCode);
    }
  }
}
