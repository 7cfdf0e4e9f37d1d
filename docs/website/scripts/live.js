// Starts whatever is live on a page. pages.py leaves the sheet there, and marks its cells.

import { Book } from "./book.js";
import { HOME, element, fileButton, pageData } from "./dom.js";
import { startHandoutPage } from "./handout.js";
import * as python from "./python.js";
import { Sheet, readNotebook } from "./sheet.js";
import { shelve } from "./shelf.js";
import { records } from "./store.js";
import { guardUnsavedWork, toolbar } from "./toolbar.js";

const slots = () => [...document.querySelectorAll(".cell.tag_live")];

function startExercises({ name, notebook, needs }) {
  const sheet = new Sheet(name, notebook), book = new Book(sheet, slots(), { needs });

  async function upload([file], say) {
    const theirs = await readNotebook(file), handouts = new URL("handout.html", HOME);
    if (!sheet.matches(theirs)) {
      const link = element("a", { href: handouts }, "open it as a notebook of its own");
      return say(`${file.name} has none of this page's exercises. Upload it on its own page, or `, link, ".");
    }
    const before = sheet.isTouched() && (await shelve(`${name}_before_upload.ipynb`, sheet.notebook()));
    sheet.replaceWith(theirs);
    const link = element("a", { href: `${handouts}?notebook=${before}` }, "What was here before");
    say(`This page now holds ${file.name}. `, ...(before ? [link, " is kept too."] : []));
    await book.checkAll();
  }

  const opener = (say) => fileButton("Upload", (files) => upload(files, say).catch((error) => say(error.message)));
  for (const place of document.querySelectorAll(".km-toolbar-place")) place.append(toolbar(book, `${name}.ipynb`, opener));
}

/** The learner's exercise notebooks, as the files in which `km.toolkit` looks for their functions. */
async function savedWork() {
  const begun = Object.keys(COURSE).filter((name) => records(`cells ${name}`).size);
  return Object.fromEntries(await Promise.all(begun.map(async (name) => {
    const sheet = new Sheet(name, await (await fetch(new URL(`exercises/${name}.ipynb`, HOME))).json());
    const text = JSON.stringify(sheet.notebook());
    return [`exercises/${name}.ipynb`, btoa(String.fromCodePoint(...new TextEncoder().encode(text)))];
  })));
}

function startLesson({ name, notebook, frames }) {
  const sheet = new Sheet(`lesson-${name}`, notebook);
  // The first cell is the set-up, which has no place on the page.
  const book = new Book(sheet, [element("div"), ...slots()], { isLesson: true });
  Object.defineProperty(book, "files", { get: savedWork });
  for (const { key, edited, own } of sheet.cells().slice(1)) {
    if (frames[key] && !edited) book.views.get(key).preview(frames[key]);
    else if (!own) book.views.get(key).run();
  }
}

const page = pageData("km-sheet"), handouts = document.getElementById("km-handouts");
guardUnsavedWork();
if (handouts) startHandoutPage(handouts);
else {
  python.start();
  (page.frames ? startLesson : startExercises)(page);
}
