// A sheet, live on the page.

import { cellView, isPlainCheck, isPractice } from "./cell.js";
import * as python from "./python.js";
import { savedWork } from "./saved.js";
import { typedIn } from "./sheet.js";
import { onChange } from "./store.js";

export class Book {
  views = new Map();
  endless = new Set(); // Code that had to be stopped. It is not run again on the way to other cells.

  /** `slots` has an element for each editable cell of the sheet, whose content is replaced.
   *  `files` (name to base64) lie in Python's working folder, and `needs` has the package that an
   *  exercise cannot do without. */
  constructor(sheet, slots, { files = {}, needs = {}, isLesson = false, isHandout = false } = {}) {
    Object.assign(this, { sheet, files, needs, isLesson, isHandout });
    const editable = sheet.given.filter((cell) => cell.editable);
    this.slots = new Map(editable.map((cell, i) => [cell.key, slots[i]]));
    for (const slot of slots) {
      slot.replaceChildren();
      slot.className = "km-slot";
    }
    this.show();
    onChange(() => this.show());
  }

  /** Bring the page into line with the stored work. */
  show() {
    const cells = this.sheet.cells(), shown = new Map(), contents = new Map(), marks = this.sheet.marks();
    let slot;
    cells.forEach((cell, i) => {
      if (!cell.editable) return (slot = null);
      // The learner's own cell joins the cell above it or, after prose, the next.
      const nearest = () => [...cells.slice(i), ...cells.toReversed()].find(({ key }) => this.slots.has(key));
      slot = this.slots.get(cell.key) ?? slot ?? this.slots.get(nearest().key);
      const known = this.views.get(cell.key), plain = isPlainCheck(cell);
      const view = known?.plain === plain ? known : { ...cellView(cell, this), plain };
      view.update(cell, marks.get(cell.checks));
      shown.set(cell.key, view);
      contents.set(slot, [...(contents.get(slot) ?? []), view.node]);
    });
    for (const [key, view] of this.views) if (shown.get(key) !== view) view.node.remove();
    for (const [slot, nodes] of contents) {
      nodes.forEach((node, i) => slot.children[i] === node || slot.insertBefore(node, slot.children[i]));
    }
    this.views = shown;
  }

  checkOf = (exercise) => this.views.get(this.sheet.given.find((cell) => exercise && cell.checks === exercise)?.key);

  addAfter(cell) {
    const key = this.sheet.add(cell.own ? cell.after : cell.key);
    this.views.get(key).focus();
  }

  /** The code that comes before any answer. A handout's own hints are imported there. */
  setUp() {
    const cells = this.sheet.given.slice(0, this.sheet.given.findIndex((cell) => cell.answers.length));
    return cells.filter((cell) => cell.isCode).map((cell) => cell.source);
  }

  /** Run the code from the top as far as this cell, as marking will, and promise its outputs. */
  async run(key) {
    const all = this.sheet.cells(), last = all.findIndex((cell) => cell.key === key), target = all[last];
    const isOwnAnswer = (cell) => cell.key === key || cell.answers.includes(target.checks);
    const isRun = (cell) => cell.isCode && (isOwnAnswer(cell) || !this.endless.has(cell.source));
    const cells = target.written || isPractice(target) ? [target] : all.slice(0, last + 1).filter(isRun);
    const code = cells.map(asCode);
    const request = { id: key, cells: code, files: { ...(await savedWork(code.join())), ...this.files } };
    const results = await python.ask("run", request).catch((error) => {
      const culprit = cells[error.cell];
      if (!culprit || culprit.checks || culprit.key === key) throw error;
      this.endless.add(culprit.source);
      const notice = "This cell was still running when Python stopped. Other exercises skip it until you change it.";
      this.views.get(culprit.key)?.outputs.show([{ notice }]);
      throw isOwnAnswer(culprit) ? error : new Error("Stopped in an earlier cell, which is now skipped. Try again.");
    });
    cells.forEach((cell, i) => {
      const view = this.views.get(cell.key);
      if (cell.key === key || !cell.isCode || !view || !isOwnAnswer(cell)) return;
      view.outputs.show(results[i]);
      view.outputs.node.classList.remove("km-stale");
    });
    const outputs = results.at(-1), now = this.sheet.cells();
    const unchanged = cells.filter(isOwnAnswer).every((cell) => now.some((each) => each.key === cell.key && each.source === cell.source));
    for (const { exercise, status } of outputs) if (status && unchanged) this.sheet.mark(exercise, status);
    return explained(outputs, cells, results, isOwnAnswer);
  }

  /** A personal handout's questions, which are drawn from the student's login. */
  drawn = () => this.sheet.given.filter(({ tags }) => tags.includes("drawn")).map(({ key }) => this.views.get(key));

  async draw() {
    for (const view of this.drawn()) await view.run();
  }

  hideDrawn() {
    for (const view of this.drawn()) view.outputs.show([{ notice: "Run the cell with your login to see this question." }]);
  }

  async checkAll() {
    for (const cell of this.sheet.cells()) {
      if (cell.written ? !this.isHandout : cell.checks && !this.needs[cell.checks]) await this.views.get(cell.key)?.run();
    }
  }
}

const asCode = (cell) =>
  cell.isCode ? cell.source : `import kmeans_edu as km\nkm.check("${cell.written}", ${JSON.stringify(typedIn(cell))})`;

/** A failure may have its cause further up, in a cell that is out of sight. */
function explained(outputs, cells, results, isOwnAnswer) {
  const failureOf = (i) => results[i].find((output) => output.error || output.notice);
  const failed = cells.map((cell, i) => ({ cell, failure: failureOf(i) })).slice(0, -1).filter(({ failure }) => failure);
  const undefinedName = outputs.some((output) => output.error?.includes("NameError"));
  if (undefinedName && failed.some(({ cell }) => isOwnAnswer(cell))) {
    return [{ notice: "There is nothing to check until the code above runs. Mend its error first." }];
  }
  const earlier = failed.findLast(({ cell }) => !isOwnAnswer(cell) && (cell.edited || undefinedName));
  if (!earlier || !outputs.some((output) => output.error || output.status === "wrong")) return outputs;
  const start = earlier.cell.source.trim().split("\n")[0];
  return [...outputs, { notice: `An earlier cell, which begins “${start}”, failed too. That may be the cause:` }, earlier.failure];
}
