// Shows the frames of session.py. The model is the one that canvas.js needs. Where Python sends
// Markdown and not HTML, as on the website, the model also has fromMarkdown(text), giving a node.

import canvas from "../../views/canvas/canvas.js";

const HEADLINES = { right: "✓ That is right.", wrong: "✗ Not yet." };

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function render({ model, el }) {
  const root = add(el, "div", { className: "km-practice", role: "group", ariaLabel: "Practice", tabIndex: -1 });
  const menu = add(add(root, "label", { className: "km-from", textContent: "Questions from" }), "select");
  const title = add(root, "div", { className: "km-title", role: "heading", ariaLevel: 3, tabIndex: -1 });
  const about = add(root, "div", { className: "km-aside" });
  const statement = add(root, "div"), figure = add(root, "div"), data = add(root, "div");
  add(data, "p", { textContent: "To work on this question's data, run these lines in a cell of your own." });
  const code = add(data, "pre", { tabIndex: 0 });
  const copy = add(data, "button", { textContent: "Copy the lines", onclick: copyCode });
  const options = add(root, "form", { className: "km-options", role: "group", ariaLabel: "Options" });
  const row = add(root, "div", { className: "km-row" });
  const label = add(row, "label", { textContent: "Your answer" });
  const box = add(label, "input", { type: "text", autocomplete: "off", spellcheck: false });
  const button = (textContent, onclick) => add(row, "button", { textContent, onclick });
  const check = button("Check", answer);
  const hint = button("Hint", () => frame.more_hints && send("hint"));
  const reveal = button("Show the working", () => send("working"));
  const another = button("Another", () => send("another"));
  const said = add(root, "div", { ariaLive: "polite" });
  const reply = add(said, "div", { className: "km-box km-reply" });
  const headline = add(reply, "b"), diagnosis = add(reply, "div");
  const hints = add(said, "div", { className: "km-box km-hints" });
  const working = add(said, "div", { className: "km-box km-working" });
  const trouble = add(root, "div", { className: "km-box km-trouble", role: "alert" });
  const score = add(root, "div", { className: "km-aside" });

  let frame, closeFigure, ticket = null, timer;
  const waiting = [], shown = new Map();

  /** One message is in flight at most, so that each frame answers one. */
  function send(action, value = "") {
    if (action && !waiting.some((message) => message.action === action)) waiting.push({ action, value });
    if (ticket || !waiting.length) return;
    ticket = Math.random().toString(36);
    root.ariaBusy = true;
    timer = setTimeout(() => {
      trouble.textContent = model.waiting ?? "Waiting for Python. If the kernel has restarted, run this cell again.";
    }, 2500);
    model.send({ ...waiting.shift(), ticket });
  }

  function answer() {
    const picked = [...options.querySelectorAll(":checked")].map((input) => input.value);
    send("answer", frame.options.length ? picked.join("") : box.value);
  }

  function copyCode() {
    getSelection().selectAllChildren(code); // The clipboard's own API is closed to a frame, as in Colab.
    copy.textContent = document.execCommand("copy") ? "Copied" : "Selected: now copy them";
  }

  function write(node, prose) {
    if (shown.get(node) === prose) return; // Or a screen reader would say it again.
    shown.set(node, prose);
    if (model.fromMarkdown) node.replaceChildren(prose ? model.fromMarkdown(prose) : "");
    else node.innerHTML = prose;
    for (const wide of node.querySelectorAll("pre, table")) wide.tabIndex = 0;
  }

  function ask() {
    const hadFocus = root.contains(document.activeElement) && document.activeElement !== menu;
    shown.clear();
    title.textContent = frame.title;
    about.textContent = frame.about;
    write(statement, frame.prose.statement);
    closeFigure?.();
    figure.replaceChildren();
    const still = JSON.stringify(frame.figure);
    closeFigure = frame.figure && canvas.render({ el: figure, model: { get: () => still, on() {}, off() {} } });
    code.textContent = frame.code;
    copy.textContent = "Copy the lines";
    data.hidden = !frame.code;
    options.replaceChildren();
    frame.options.forEach((prose, i) => {
      const option = add(options, "label"), value = String.fromCharCode(97 + i);
      add(option, "input", { type: frame.several ? "checkbox" : "radio", name: "option", value });
      add(option, "b", { textContent: `${value}.` });
      write(add(option, "div"), prose);
    });
    options.hidden = !frame.options.length;
    label.hidden = !options.hidden;
    box.value = "";
    if (hadFocus) title.focus(); // The question is then in view and read out, and Tab leads to its answer.
  }

  function receive() {
    const before = frame;
    frame = JSON.parse(model.get("frame"));
    if (frame.ticket === ticket) {
      clearTimeout(timer);
      ticket = null;
    }
    if (!before) {
      add(menu, "option", { value: "", textContent: "the lessons I have reached" });
      for (const [value, textContent] of Object.entries(frame.lessons).sort()) add(menu, "option", { value, textContent });
    }
    if (frame.number !== before?.number || frame.prose.statement !== before.prose.statement) {
      waiting.length = 0; // They were meant for the last question.
      ask();
      if (before && menu.value !== frame.lesson && document.activeElement === menu) send("lesson", menu.value);
      else menu.value = frame.lesson;
    }
    headline.textContent = HEADLINES[frame.status] ?? "";
    reply.dataset.status = frame.status;
    write(diagnosis, frame.prose.reply);
    write(hints, frame.prose.hints);
    write(working, frame.prose.working);
    [reply.hidden, hints.hidden, working.hidden] = [!frame.status, !frame.prose.hints, !frame.prose.working];
    const done = frame.status === "right" || !working.hidden;
    check.className = done ? "" : "km-next";
    another.className = done ? "km-next" : "";
    hint.ariaDisabled = !frame.more_hints;
    reveal.ariaDisabled = !working.hidden;
    trouble.textContent = frame.trouble;
    score.textContent = frame.score;
    root.ariaBusy = ticket !== null;
    send();
  }

  // A notebook gives plain keys meanings of its own, such as B for a new cell. It keeps the others.
  const ours = ({ key, ctrlKey, metaKey, altKey, shiftKey }) =>
    !(key === "Escape" || (key === "Enter" && (ctrlKey || metaKey || altKey || shiftKey)));
  const claim = (event) => root.toggleAttribute("data-lm-suppress-shortcuts", ours(event));
  root.onkeydown = (event) => {
    if (!ours(event)) return;
    event.stopPropagation();
    if (event.key !== "Enter" || event.target.tagName !== "INPUT") return;
    event.preventDefault();
    answer();
  };
  menu.onchange = () => send("lesson", menu.value);
  window.addEventListener("keydown", claim, true);
  model.on("change:frame", receive);
  receive();
  return () => {
    clearTimeout(timer);
    closeFigure?.();
    window.removeEventListener("keydown", claim, true);
    model.off("change:frame", receive);
  };
}

export default { render };
