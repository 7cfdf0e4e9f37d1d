// All HTML in `view` was made safe in Python. Comments are only ever set as text.

const REUSE = "qwertyu";
const PARTS = [1, 2, 3, 4].flatMap((parts) =>
  Array.from({ length: parts }, (_, part) => [
    `${part}/${parts}`,
    parts === 1 ? "All the answers" : `Marker ${part + 1} of ${parts}`,
  ]),
);
const PAGE = `
<header>
  <b class="name"></b> <span class="count" role="status"></span>
  <select class="part" aria-label="Your part of the answers"></select>
</header>
<p class="notice" role="alert"></p>
<p class="end"></p>
<div class="work">
  <div class="paper">
    <details open><summary>The question</summary><div class="question"></div></details>
    <div class="answer"></div>
    <div class="rubric"></div>
    <div class="fields">
      <label><kbd>M</kbd> Mark <input class="points" inputmode="decimal" size="4"></label>
      <span class="outOf"></span>
      <label class="wide"><kbd>C</kbd> Comment <input class="comment" autocomplete="off"></label>
    </div>
    <div class="comments"></div>
  </div>
  <div class="notebook" tabindex="0" role="region" aria-label="The student's notebook"></div>
</div>
<footer>
  <button data-key="ArrowLeft"><kbd>←</kbd> Back</button>
  <button class="marks" data-key="a"><kbd>A</kbd> All lines</button>
  <button class="marks" data-key="0"><kbd>0</kbd> No lines</button>
  <button class="marks" data-key="Enter"><kbd>Enter</kbd> Save</button>
  <button class="marks" data-key="ArrowRight"><kbd>→</kbd> Skip</button>
  <span class="marks keys"><kbd>↑</kbd> <kbd>↓</kbd> scroll the notebook</span>
</footer>`;

function render({ model, el }) {
  const root = Object.assign(document.createElement("div"), {
    className: "kmeans-desk",
    tabIndex: 0,
    innerHTML: PAGE,
  });
  root.dataset.lmSuppressShortcuts = "true"; // Or JupyterLab would take A, M and the digits.
  el.append(root);
  const $ = (name) => root.querySelector(`.${name}`);
  const boxes = () => [...$("rubric").querySelectorAll("input")];
  $("part").append(...PARTS.map(([value, text]) => new Option(text, value)));
  let view, ticked, waiting;

  function show() {
    view = model.get("view");
    waiting = false;
    root.dataset.turn = view.turn;
    $("part").value = view.part;
    $("name").textContent = view.name ?? "";
    const place = view.name ? `Answer ${view.place} of ${view.total}. ` : "";
    $("count").textContent = `${place}${view.left} left to mark.`;
    $("work").hidden = !view.name;
    $("end").hidden = Boolean(view.name);
    $("end").textContent = view.left
      ? "That was the last. Go back for those that you skipped."
      : "All marked, and saved. Run the same grade command again to bring the scores up to date.";
    for (const control of root.querySelectorAll(".marks")) control.hidden = !view.name;
    if (view.name) showAnswer();
    root.focus({ preventScroll: true });
    root.firstElementChild.scrollIntoView({ block: "nearest" });
    warn(view.notice);
  }

  function warn(text) {
    $("notice").textContent = text;
    $("notice").scrollIntoView({ block: "nearest" });
  }

  function showAnswer() {
    for (const part of ["question", "answer", "notebook"]) $(part).innerHTML = view[part];
    $("rubric").innerHTML = view.rubric
      .map((line, i) => `<label><kbd>${i + 1}</kbd><input type="checkbox"><div>${line}</div></label>`)
      .join("");
    // A mark that was typed in, and not ticked, says nothing of which lines were met.
    ticked = view.missed.length > 0 || (view.points !== "" && +view.points === view.outOf);
    boxes().forEach((box, i) => (box.checked = ticked && !view.missed.includes(i + 1)));
    $("points").value = view.points;
    $("outOf").textContent = `out of ${view.outOf}`;
    $("comment").value = view.comment;
    offerComments();
    $("answer").scrollTop = 0;
    showQuestionsCell();
    for (const image of $("notebook").querySelectorAll("img")) image.onload = showQuestionsCell;
  }

  function showQuestionsCell() {
    $("notebook").scrollTop = ($("here")?.offsetTop ?? 0) - $("notebook").clientHeight / 2;
  }

  function offerComments(typed = "") {
    const offered = view.comments.filter((text) => text.toLowerCase().includes(typed.toLowerCase()));
    $("comments").replaceChildren(
      ...offered.slice(0, REUSE.length).map((text, i) => {
        const button = document.createElement("button");
        const key = document.createElement("kbd");
        key.textContent = typed ? (i ? "" : "Tab") : REUSE[i].toUpperCase();
        button.append(key, " ", text);
        button.onclick = () => {
          $("comment").value = text;
          offerComments();
          root.focus({ preventScroll: true });
        };
        return button;
      }),
    );
  }

  function tick(change = () => {}) {
    boxes().forEach(change);
    ticked = true;
    const share = boxes().filter((box) => box.checked).length / boxes().length;
    $("points").value = +(share * view.outOf).toFixed(4);
    warn("");
  }

  function send(order) {
    waiting = true; // A key pressed now was meant for the answer that is leaving.
    model.send(order);
  }

  function save() {
    if ($("points").value.trim() === "") return warn("Tick the lines that it meets, or press 0 (No lines).");
    const missed = boxes().flatMap((box, i) => (ticked && !box.checked ? [i + 1] : []));
    send({ points: $("points").value, missed, comment: $("comment").value });
  }

  function press(key) {
    if (waiting) return;
    if (key === "ArrowLeft" || key === "ArrowRight") send({ move: key === "ArrowLeft" ? -1 : 1 });
    else if (!view.name) return;
    else if (key === "Enter") save();
    else if (key === "a" || key === "0") tick((box) => (box.checked = key === "a"));
    else if (boxes()[key - 1]) tick((box, i) => (box.checked ^= i === key - 1));
    else if (key === "m") $("points").select();
    else if (key === "c") $("comment").focus();
    else if (key === "ArrowUp") $("notebook").scrollTop -= 200;
    else if (key === "ArrowDown") $("notebook").scrollTop += 200;
    else if (key.length === 1) $("comments").children[REUSE.indexOf(key)]?.click();
  }

  root.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    event.stopPropagation();
    const typing = target.matches(".points, .comment");
    if (typing && key === "Escape") root.focus({ preventScroll: true });
    else if (key === "Tab" && target === $("comment") && target.value && !event.shiftKey) {
      if (!$("comments").firstChild) return;
      $("comments").firstChild.click();
    } else if (key === "Tab" || key === " " || target.matches("select")) return;
    else if (key === "Enter" ? target.matches("button, summary") : typing) return;
    else if (!(event.repeat && key === "Enter")) press(key.length === 1 ? key.toLowerCase() : key);
    event.preventDefault();
  });
  for (const button of root.querySelectorAll("[data-key]")) {
    button.onclick = () => {
      root.focus({ preventScroll: true });
      press(button.dataset.key);
    };
  }
  $("rubric").onchange = () => tick();
  $("comment").oninput = () => offerComments($("comment").value);
  $("part").onchange = () => send({ part: $("part").value });
  model.on("change:view", show);
  model.on("msg:custom", ({ trouble }) => {
    waiting = false;
    warn(trouble);
  });
  show();
  // It is not on the page yet, and JupyterLab is still moving on to the next cell.
  setTimeout(() => {
    root.scrollIntoView({ block: "start" });
    root.focus({ preventScroll: true });
    root.classList.add("ready");
    if (view.name) showQuestionsCell();
  }, 300);
}

export default { render };
