// Starts whatever is live on a page. pages.py leaves the sheet there, and marks its cells.

import { Book } from "./book.js";
import { isPractice } from "./cell.js";
import { HOME, element, fileButton, pageData } from "./dom.js";
import { startHandoutPage } from "./handout.js";
import * as python from "./python.js";
import { Sheet, readNotebook } from "./sheet.js";
import { shelve } from "./shelf.js";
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

function startLesson({ name, notebook, frames }) {
  const sheet = new Sheet(`lesson-${name}`, notebook);
  // The first cell is the set-up, which has no place on the page.
  const book = new Book(sheet, [element("div"), ...slots()], { isLesson: true });
  for (const cell of sheet.cells().slice(1)) {
    const view = book.views.get(cell.key);
    if (frames[cell.key] && !cell.edited) view.preview(frames[cell.key]);
    else if (!cell.own && !isPractice(cell)) view.run();
  }
}

const page = pageData("km-sheet"), handouts = document.getElementById("km-handouts");
guardUnsavedWork();
if (handouts) startHandoutPage(handouts);
else {
  python.start();
  (page.frames ? startLesson : startExercises)(page);
}
