// CodeMirror, set up for a cell. Its colours are in course.css.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const FOR_CODE = [
  pythonLanguage, syntaxHighlighting(classHighlighter), lineNumbers(), bracketMatching(),
  indentUnit.of("    "), indentOnInput(), keymap.of([indentWithTab]),
];

export function editor(parent, { source, isCode, label, onEdit, onRun }) {
  let quiet = false;
  const run = () => (onRun(), true);
  const view = new EditorView({
    parent,
    doc: source,
    extensions: [
      keymap.of([{ key: "Shift-Enter", run }, { key: "Mod-Enter", run }, ...defaultKeymap, ...historyKeymap]),
      history(),
      isCode ? FOR_CODE : [],
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label, spellcheck: String(!isCode), tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged && !quiet) onEdit(state.doc.toString());
      }),
    ],
  });
  return {
    focus: () => view.focus(),
    /** Show text that was typed elsewhere. */
    show(text) {
      if (text === view.state.doc.toString()) return;
      quiet = true;
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
      quiet = false;
    },
  };
}
