// One cell on the page: an editor or a row of buttons, and what it last showed.

import { button, element } from "./dom.js";
import { editor } from "./editor.js";
import { outputArea } from "./outputs.js";
import { fromMarkdown } from "./prose.js";
import * as python from "./python.js";
import { SOLVED } from "./route.js";
import { typedIn } from "./sheet.js";

/** A cell that holds only its check is shown as the buttons that it stands for. */
export const isPlainCheck = (cell) => Boolean(cell.isCode && cell.checks) && !cell.edited && /^[\w.]+\([^\n]*\)$/.test(cell.source.trim());

/** It needs none of the cells above it, and starts when the learner gets there. */
export const isPractice = (cell) => !cell.edited && /^import kmeans_edu as km\s+km\.practice\([^\n]*\)$/.test(cell.source.trim());

export function cellView(cell, book) {
  const { sheet } = book, outputs = outputArea(() => run()), hints = outputArea();
  const state = element("span", { className: "km-state" });
  const done = element("span", { className: "km-badge" }, "✓ Done");
  const tools = element("div", { className: "km-tools" });
  const node = element("div", { className: "km-cell" }), formatted = element("div");
  const exercise = cell.checks ?? cell.answers[0], needs = book.needs[exercise];
  let box, running = 0;

  /** Wait for some outputs, and say so meanwhile. */
  async function awaiting(request) {
    running++;
    node.dataset.busy = "";
    state.textContent = python.isReady() ? "Running…" : "Loading Python…";
    const result = await request.catch((error) => [{ notice: error.message }]);
    if (!--running) {
      delete node.dataset.busy;
      state.textContent = "";
    }
    return result;
  }

  async function run() {
    outputs.node.classList.add("km-stale");
    outputs.show(await awaiting(book.run(cell.key)));
    outputs.node.classList.remove("km-stale");
    if (cell.tags.includes("login")) await book.draw();
  }

  async function hint() {
    hints.show(await awaiting(python.ask("hint", { name: exercise, files: book.files, cells: book.setUp() })));
  }

  function typed(text) {
    sheet.type(cell, text);
    if (cell.written && book.isHandout && text.trim()) sheet.mark(exercise, "written");
    for (const view of [outputs, ...cell.answers.map((name) => book.checkOf(name)?.outputs)]) {
      view?.node.classList.add("km-stale");
    }
  }

  const undo = button(cell.own ? "Remove" : "Start again", () => {
    const question = cell.own ? "Remove this cell?" : "Replace what you have written here with the original?";
    if (!cell.source.trim() || confirm(question)) sheet.restore(cell);
  }, "km-quiet");
  const add = button("+ Cell", () => book.addAfter(cell), "km-quiet");
  add.ariaLabel = "Add a cell of your own below";

  // A handout's prose is for its marker to judge, and a check would give the rubric away.
  const isChecked = cell.written ? !book.isHandout : !needs;
  if (isPlainCheck(cell) || cell.written) {
    node.dataset.checks = exercise;
    tools.append(isChecked ? button("Check", run, "km-main") : "", button("Hint", hint));
    if (needs) outputs.show([{ notice: `This one uses ${needs}, so it needs a notebook. Download your work, and open it in Jupyter or Colab.` }]);
  }
  if (!isPlainCheck(cell)) {
    const frame = element("div", { className: `km-editor ${cell.isCode ? "km-code" : ""}` });
    const folded = ["hide-input", "drawn"].some((tag) => cell.tags.includes(tag)) && element("details", {}, element("summary", {}, "Show the code"), frame);
    node.append(cell.written ? element("p", { className: "km-label" }, "Your answer. Markdown and $maths$ both work.") : "", folded || frame, formatted);
    node.dataset.answers = cell.answers.join(" ");
    const label = cell.answers.length ? `Your answer to ${cell.answers.join(" and ")}` : cell.isCode ? "Code" : "Text";
    const onRun = () => (cell.isCode || (cell.written && isChecked)) && (book.checkOf(cell.answers[0])?.run ?? run)();
    box = editor(frame, { source: typedIn(cell), isCode: cell.isCode, label, onEdit: typed, onRun });
    if (cell.isCode && (cell.checks || !cell.answers.length)) tools.append(button("Run", run));
  }
  // An answer's buttons are those of its check, just below.
  const isAnswer = cell.answers.length > 0 && !cell.checks;
  tools.append(done, state, undo, book.isLesson || isAnswer ? "" : add);
  tools.classList.toggle("km-beneath", isAnswer);
  node.append(tools, outputs.node, hints.node);

  if (isPractice(cell)) {
    const arrival = new IntersectionObserver((seen) => {
      if (seen.some(({ isIntersecting }) => isIntersecting)) arrival.disconnect(), run();
    });
    arrival.observe(node);
  }

  let previewed;
  function update(latest, status) {
    // The numbers of one login must not stay on show under another.
    if (cell.tags.includes("login") && latest.source !== cell.source) book.hideDrawn();
    cell = latest;
    done.hidden = !SOLVED.includes(status);
    box?.show(typedIn(cell));
    undo.hidden = !cell.edited;
    if (!cell.isCode && previewed !== (previewed = cell.source)) {
      // Plain words look the same either way.
      formatted.replaceChildren(/[$*_`#|]/.test(typedIn(cell)) ? fromMarkdown(typedIn(cell)) : "");
    }
  }

  const preview = (frame) => outputs.preview(frame, awaiting(book.run(cell.key)));
  return { node, outputs, run, preview, update, focus: () => box?.focus() };
}
