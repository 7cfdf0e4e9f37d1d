// What every page does.

import { keepFiguresLegible } from "./figures.js";
import { showProgress } from "./route.js";

/** Whatever scrolls sideways must be within the keyboard's reach. */
function watchScrollers() {
  const watcher = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
    }
  });
  const scrollers = "article :is(pre, .text_html, .table-wrapper, .math-wrapper, div.math, span.math)";
  for (const node of document.querySelectorAll(scrollers)) watcher.observe(node);
}

/** The theme's menu and contents buttons are labels of hidden checkboxes, which no key reaches. */
function nameToggles() {
  for (const [id, name] of Object.entries({ __navigation: "Menu", __toc: "Contents" })) {
    const box = document.getElementById(id);
    for (const icon of document.querySelectorAll(`label[for=${id}] .icon`)) {
      Object.assign(icon, { role: "button", ariaLabel: name, ariaExpanded: false, tabIndex: 0 });
      box.addEventListener("change", () => (icon.ariaExpanded = box.checked));
      icon.onkeydown = (event) => [" ", "Enter"].includes(event.key) && (event.preventDefault(), box.click());
    }
    addEventListener("keydown", (event) => event.key === "Escape" && box.checked && box.click());
  }
  const contents = document.getElementById("__toc");
  document.querySelector(".toc-tree")?.addEventListener("click", () => contents.checked && contents.click());
  document.querySelector(".sidebar-drawer").ariaLabel = "Menu";
  document.querySelector(".toc-drawer").ariaLabel = "Contents";
}

/** Sphinx would look for the k of "k-medoids" by itself, and find it in every title. */
function tuneSearch() {
  window.splitQuery = (query) => {
    const words = query.match(/[\p{Letter}\p{Number}_]+/gu) ?? [], long = words.filter((word) => word.length > 1);
    return long.length ? long : words;
  };
  // A learner wants the lesson before the manual.
  window.Scorer.score = ([page, , , , score]) => score * (/^notebooks\/\d/.test(page) ? 1.5 : 1);
}

if (window.Scorer) tuneSearch();
keepFiguresLegible();
showProgress();
watchScrollers();
nameToggles();
// Sphinx leaves out the first, and myst-nb's label would hide a fold's own words from a screen reader.
for (const caption of document.querySelectorAll("p[role=heading]")) caption.ariaLevel = 2;
for (const fold of document.querySelectorAll("details.hide > summary")) fold.ariaLabel = null;
