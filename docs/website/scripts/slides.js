// Runs a deck that slides.py wrote.

import Reveal from "reveal.js";
import "reveal.js/reveal.css";
import "./slides.css";
import { HOME } from "./dom.js";
import { typeset } from "./prose.js";

const deck = new Reveal(document.querySelector(".reveal"), {
  width: 1280, height: 720, margin: 0, center: false, maxScale: 4, display: "flex",
  hash: true, hashOneBasedIndex: true, slideNumber: "c/t", transition: "none", scrollActivationWidth: null,
});

/** Lower one of the body's variables until it fits the slide. */
function shrink(body, name, from, to, redraw) {
  for (let value = from; value >= to; value *= 0.97) {
    body.style.setProperty(name, value);
    redraw?.();
    if (body.scrollHeight <= body.clientHeight && body.scrollWidth <= body.clientWidth) break;
  }
}

function fit() {
  const body = deck.getCurrentSlide().querySelector(".km-body"), image = body.querySelector(":scope > img");
  if (body.querySelector(".km-slot")) {
    body.style.setProperty("--zoom", 1.4);
    return shrink(body, "--km-tallest", 380, 100, () => dispatchEvent(new Event("resize")));
  }
  const arrange = (beside) => {
    body.classList.toggle("km-beside", beside);
    shrink(body, "--zoom", image ? 1.65 : 1.9, 1);
    const { width, height } = (image ?? body).getBoundingClientRect(), zoom = body.style.getPropertyValue("--zoom");
    return image && zoom * Math.min(width / image.naturalWidth, height / image.naturalHeight);
  };
  // The words go beside a figure or above it, whichever leaves both larger.
  arrange(Boolean(image) && arrange(true) > arrange(false));
}

// A click goes on, and so does a presenter's remote, even while a widget has the keyboard.
addEventListener("click", (event) => {
  const isOn = (selector) => event.composedPath().some((node) => node.matches?.(selector));
  if (isOn("section:not(.km-widget-slide)") && !isOn("a") && getSelection().isCollapsed) deck.next();
});
addEventListener("keydown", (event) => {
  const turn = { PageDown: deck.next, PageUp: deck.prev }[event.key];
  if (!turn) return;
  event.preventDefault();
  event.stopPropagation();
  turn();
}, true);

if (document.getElementById("km-sheet")) await import(new URL("_static/live.js", HOME));
await Promise.all([...document.querySelectorAll(".math")].map((formula) => {
  formula.classList.toggle("km-display", formula.tagName === "DIV");
  return typeset(formula);
}));
await Promise.all([...document.images].map((image) => image.decode()));
await deck.initialize();
deck.on("slidechanged", () => {
  document.activeElement.blur();
  fit();
});
// A widget can grow as it is used. Fit it again, but not under the hand that is dragging.
const growth = new ResizeObserver(() => requestAnimationFrame(function refit() {
  const body = deck.getCurrentSlide().querySelector(".km-body");
  if (body.matches(":active")) requestAnimationFrame(refit);
  else if (body.scrollHeight > body.clientHeight) fit();
}));
for (const slot of document.querySelectorAll(".km-slot")) growth.observe(slot);
fit();
