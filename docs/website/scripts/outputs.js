// What a cell shows: text, HTML and live widgets. browser/showing.py writes these.

import canvas from "../../../kmeans_edu/views/canvas/canvas.js";
import "../../../kmeans_edu/views/canvas/canvas.css";
import practice from "../../../kmeans_edu/course/drill/practice.js";
import "../../../kmeans_edu/course/drill/practice.css";
import { element } from "./dom.js";
import { fromHtml, fromMarkdown } from "./prose.js";
import * as python from "./python.js";
import { keep } from "./store.js";

/** Draw a frame with Jupyter's own script. `answer(message)` promises the next frame. */
function draw(el, frame, answer) {
  const listeners = new Set(), script = JSON.parse(frame).script === "practice" ? practice : canvas;
  const show = (latest) => {
    if (!latest) return;
    frame = latest;
    const line = script === practice && JSON.parse(frame).result; // For the record of practice.
    if (line) keep("practice", line, true);
    listeners.forEach((listener) => listener());
  };
  const model = {
    get: () => frame,
    on: (_, listener) => listeners.add(listener),
    off: (_, listener) => listeners.delete(listener),
    send: (message) => answer(message).then(show),
    fromMarkdown,
    get waiting() {
      return python.isReady() ? "Python is working on it." : "Python is on its way. This takes longest the first time.";
    },
  };
  return { show, close: script.render({ model, el }) };
}

/** The place under a cell. `rerun` is for a widget whose Python has been stopped. */
export function outputArea(rerun) {
  const node = element("div", { className: "km-outputs" });
  let views = [];

  function widget({ frame, id }) {
    const el = element("div", { className: "km-widget" });
    const view = draw(el, frame, async (message) => {
      try {
        const next = await python.ask("handle", { id: await id, message });
        if (next) return next;
      } catch (error) {
        if (el.isConnected) show([{ error: `${error.message} Run this cell again for the widget.` }]);
        return;
      }
      if (el.isConnected) rerun();
    });
    views.push(view);
    return el;
  }

  function part(output) {
    if (output.frame) return widget(output);
    if (output.markdown) return fromMarkdown(output.markdown);
    if (output.notice) return element("p", { className: "km-notice" }, output.notice);
    if (!output.html) {
      return element("pre", { className: output.error ? "km-error" : "", tabIndex: 0 }, output.error ?? output.text);
    }
    const html = fromHtml(output.html);
    for (const el of html.querySelectorAll("[data-frame]")) {
      views.push(draw(el, el.dataset.frame, async () => {}));
      delete el.dataset.frame;
    }
    return html;
  }

  function show(outputs) {
    views.forEach((view) => view.close());
    views = [];
    node.replaceChildren(...outputs.map(part));
    // A verdict should be read out, and every change of a widget should not.
    node.ariaLive = outputs.some((output) => output.frame) ? "off" : "polite";
  }

  /** Show a widget as the build drew it, and bring it to life once the promised outputs come. */
  async function preview(frame, promised) {
    show([{ frame, id: promised.then((outputs) => outputs.at(-1)?.id) }]);
    const [view] = views, outputs = await promised;
    if (views[0] !== view) return;
    if (outputs.length === 1 && outputs[0].frame) view.show(outputs[0].frame);
    else show(outputs);
  }

  show([]);
  return { node, show, preview };
}
