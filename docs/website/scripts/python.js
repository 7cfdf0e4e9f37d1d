// The page's line to Python. Requests go one at a time, so it is known which one never came back.

import { HOME, button, element } from "./dom.js";

const PATIENCE = 2000; // Milliseconds before the page offers to stop the code.

let worker = null, ready = false, timer;
let queue = []; // The first is with the worker.
const bar = element("div", { className: "km-running", hidden: true, role: "status" },
  "Python is still running. ",
  button("Stop it", () => end("Stopped. Your work is safe. Is there a loop that never ends?")),
);

export const isReady = () => ready;

export function start() {
  if (worker) return;
  document.querySelector("article, body").append(bar);
  worker = new Worker(new URL(`_static/worker.js?${RUNTIME.files.course}`, HOME), { type: "module" });
  worker.onerror = () => fail("its script did not load");
  worker.onmessage = ({ data }) => {
    if (data.failed) return fail(data.failed);
    if ("cell" in data) return (queue[0].cell = data.cell);
    if (data.ready) ready = true;
    else queue.shift().resolve(JSON.parse(data.reply));
    sendNext();
  };
}

/** Call a function of browser/kernel.py. */
export function ask(name, args) {
  start();
  return new Promise((resolve, reject) => {
    queue.push({ request: JSON.stringify([name, args]), resolve, reject });
    if (ready && queue.length === 1) sendNext();
  });
}

function sendNext() {
  clearTimeout(timer);
  bar.hidden = true;
  if (!queue.length) return;
  worker.postMessage(queue[0].request);
  timer = setTimeout(() => (bar.hidden = false), PATIENCE);
}

function fail(cause) {
  console.warn(cause);
  end(ready
    ? "Python ran out of room, and had to stop. Your work is safe. Does a function call itself for ever?"
    : "Python could not be loaded. Check your connection and reload the page. Your work is safe.");
}

/** Give up on every request. Each error says which of its cells was running, if any was. */
function end(message) {
  const waiting = queue;
  worker.terminate();
  [worker, ready, queue] = [null, false, []];
  sendNext();
  waiting.forEach(({ reject, cell }) => reject(Object.assign(new Error(message), { cell })));
}
