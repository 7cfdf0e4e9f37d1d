// A figure shrinks only so far that its labels can be read. Past that it scrolls, and it enlarges.

import { button, element } from "./dom.js";

const SMALLEST = 0.72;

function enlarge(image, width) {
  const large = element("img", { src: image.src, alt: image.alt, width: Math.round(1.25 * width) });
  const dialog = element("dialog", { className: "km-enlarged", ariaLabel: "Figure", onclose: () => dialog.remove() },
    button("Close", () => dialog.close()),
    element("div", { tabIndex: 0, role: "group", ariaLabel: "The figure, which scrolls" }, large),
  );
  document.body.appendChild(dialog).showModal();
}

export function keepFiguresLegible() {
  for (const image of document.querySelectorAll(".cell_output img[width]")) {
    const width = Number(image.getAttribute("width")), box = image.parentElement;
    const more = button("Enlarge", () => enlarge(image, width), "km-quiet");
    const note = element("span", {}, "It goes on to the right →");
    const tools = element("div", { className: "km-tools km-figure-tools" }, more, note);
    image.style.minWidth = `${SMALLEST * width}px`;
    image.onclick = more.onclick;
    box.after(tools);
    new ResizeObserver(() => {
      tools.hidden = box.clientWidth >= 0.85 * width;
      note.hidden = box.clientWidth >= SMALLEST * width;
    }).observe(box);
  }
}
