// Above and below a sheet: how it stands, and the ways in and out.

import { button, element } from "./dom.js";
import { SOLVED } from "./route.js";
import { isAllKept, onChange } from "./store.js";

function download(name, notebook) {
  const file = new Blob([`${JSON.stringify(notebook, null, 1)}\n`], { type: "application/x-ipynb+json" });
  element("a", { href: URL.createObjectURL(file), download: name }).click();
}

/** `opener(say)` makes the button that brings files in. */
export function toolbar(book, fileName, opener) {
  const { sheet } = book, names = [...new Set(sheet.given.flatMap((cell) => cell.checks ?? []))];
  const count = element("strong", { className: "km-count" }), kept = element("span");
  const message = element("p", { className: "km-notice", role: "status" });
  const say = (...parts) => message.replaceChildren(...parts);

  function update() {
    const marks = sheet.marks(), solved = names.filter((name) => SOLVED.includes(marks.get(name)));
    count.textContent = names.length ? `${solved.length} of ${names.length} done. ` : "";
    kept.textContent = "Your work is kept in this browser as you type. Download it for a copy that lasts.";
  }
  update();
  onChange(update);
  return element("div", { className: "km-toolbar" },
    element("p", {}, count, kept),
    element("div", { className: "km-tools" },
      button("Download notebook", () => download(fileName, sheet.notebook())),
      opener(say),
      button("Check all", () => book.checkAll()),
    ),
    message,
  );
}

/** If the browser will not store the work, say so where it cannot be missed. */
export function guardUnsavedWork() {
  const warning = element("div", { className: "km-running", role: "alert", hidden: true },
    "This browser is not keeping your work: its storage is full or switched off. Download the notebook before you leave.");
  document.querySelector("article").append(warning);
  onChange(() => (warning.hidden = isAllKept()));
  addEventListener("beforeunload", (event) => isAllKept() || event.preventDefault());
}
