// The page that opens any notebook, such as an instructor's handout.

import { Book } from "./book.js";
import { button, element, fileButton } from "./dom.js";
import { fromMarkdown } from "./prose.js";
import * as python from "./python.js";
import { Sheet, readNotebook } from "./sheet.js";
import { fromShelf, shelve, shelved, unshelve } from "./shelf.js";
import { toolbar } from "./toolbar.js";

const MOST_BYTES = 50_000_000;

const base64 = (file) => new Promise((resolve, reject) => {
  const reader = new FileReader();
  reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
  reader.onerror = () => reject(reader.error);
  reader.readAsDataURL(file);
});

/** Keep the chosen notebooks, each with the other files. Those alone go to the open notebook. */
async function open(chosen, current) {
  const large = chosen.find((file) => file.size > MOST_BYTES);
  if (large) throw new Error(`${large.name} is too large to open here. The most is ${MOST_BYTES / 1e6} MB.`);
  const isNotebook = (file) => /\.ipynb(\.\w+)?$/i.test(file.name), files = {}, ids = [];
  for (const file of chosen.filter((file) => !isNotebook(file) && !file.name.endsWith(".whl"))) files[file.name] = await base64(file);
  for (const file of chosen.filter(isNotebook)) {
    ids.push(await shelve(file.name.replace(/\.ipynb.*/i, ".ipynb"), await readNotebook(file), files));
  }
  if (!ids.length && !current) {
    throw new Error("None of those is a notebook. Choose the .ipynb file, and any files that came with it. Unpack a zip first.");
  }
  if (!ids.length) ids.push(await shelve(current.name, current.notebook, files));
  location.search = ids.length > 1 ? "" : `?notebook=${ids[0]}`;
}

const opener = (text, current) => (say) =>
  fileButton(text, (files) => open(files, current).catch((error) => say(error.message)), { multiple: true });

async function showShelf(place) {
  const message = element("p", { className: "km-notice", role: "status" }), list = element("ul");
  place.append(opener("Open a handout")((text) => (message.textContent = text)), message, list);
  for (const [id, { name, notebook, opened }] of (await shelved()).sort(([, a], [, b]) => b.opened - a.opened)) {
    const when = new Date(opened).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const remove = async () => {
      if (!confirm(`Remove ${name}, and your answers in it, from this browser?`)) return;
      new Sheet(id, notebook).replaceWith(notebook);
      await unshelve(id);
      item.remove();
    };
    const link = element("a", { href: `?notebook=${id}` }, name);
    const item = list.appendChild(element("li", {}, link, `, opened ${when} `, button("Remove", remove, "km-quiet")));
  }
}

export async function startHandoutPage(place) {
  const id = new URLSearchParams(location.search).get("notebook"), kept = id && (await fromShelf(id));
  if (!kept) return showShelf(place);
  python.start();
  const sheet = new Sheet(id, kept.notebook), slots = [];
  const parts = sheet.given.map((cell) => (cell.editable ? (slots[slots.length] = element("div")) : fromMarkdown(cell.source)));
  // These say and do what it takes to run the handout elsewhere.
  sheet.given.forEach(({ tags }, i) => (parts[i].hidden = tags.includes("how-to-run") || tags.includes("install")));
  const back = element("p", {}, element("a", { href: "?" }, "All your notebooks"), ` › ${kept.name}`);
  const page = place.closest("section");
  page.replaceChildren(back, ...parts);
  document.title = kept.name;
  const book = new Book(sheet, slots, { files: kept.files, isHandout: true });
  const bar = () => toolbar(book, kept.name, opener("Add files", kept));
  back.after(bar());
  page.append(bar());
  if (sheet.cells().some(({ tags, edited }) => tags.includes("login") && edited)) book.draw();
  else book.hideDrawn();
}
