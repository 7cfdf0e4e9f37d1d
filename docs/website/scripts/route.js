// Progress, beside each link to a lesson's exercises. COURSE has the exercises' names by notebook.

import { element } from "./dom.js";
import { onChange, records } from "./store.js";

export const SOLVED = ["passed", "written"];

export function showProgress() {
  const links = document.querySelectorAll(".sidebar-tree a, article td a, .toctree-wrapper a");
  const badges = [...links].flatMap((link) => {
    const [, folder, name] = link.pathname.match(/(\w+)\/(\w+)\.html$/) ?? [];
    const counts = folder === "exercises" || (folder === "notebooks" && !link.closest("td"));
    return counts && COURSE[name] ? [[name, link.appendChild(element("span", { className: "km-badge" }))]] : [];
  });

  function update() {
    const marks = records("marks");
    for (const [name, badge] of badges) {
      const done = COURSE[name].filter((exercise) => SOLVED.includes(marks.get(`${name} ${exercise}`))).length;
      const total = COURSE[name].length;
      badge.textContent = done ? ` ${done === total ? "✓ " : ""}${done}/${total}` : "";
      badge.title = `${done} of ${total} exercises done`;
    }
  }
  update();
  onChange(update);
}
