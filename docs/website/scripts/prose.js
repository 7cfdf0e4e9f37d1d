// Markdown and HTML that the build has not seen. Whoever wrote it, it can run nothing.

import { tex } from "@mdit/plugin-tex";
import DOMPurify from "dompurify";
import MarkdownIt from "markdown-it";
import { HOME, element } from "./dom.js";

const markdown = new MarkdownIt({ html: true });
markdown.use(tex, {
  render: (formula, display) => `<span class="km-tex${display ? " km-display" : ""}">${markdown.utils.escapeHtml(formula)}</span>`,
});

export function fromHtml(html) {
  const safe = DOMPurify.sanitize(html, { RETURN_DOM_FRAGMENT: true, FORBID_TAGS: ["style", "form"] });
  const node = element("div", { className: "km-prose" }, safe);
  for (const formula of node.querySelectorAll(".km-tex")) typeset(formula);
  for (const wide of node.querySelectorAll("pre, table")) wide.tabIndex = 0;
  return node;
}

export const fromMarkdown = (text) => fromHtml(markdown.render(text));

let loading;

/** MathJax is 2 MB, and is fetched only for a page that turns out to need it. */
function mathJax() {
  return (loading ??= new Promise((resolve) => {
    if (window.MathJax?.startup?.promise) return resolve(MathJax.startup.promise);
    const script = document.querySelector("script[src*='tex-svg']")
      ?? document.head.appendChild(element("script", { src: new URL("_static/tex-svg.js", HOME) }));
    script.addEventListener("load", () => resolve(MathJax.startup.promise));
  }));
}

export async function typeset(formula) {
  await mathJax();
  const display = formula.classList.contains("km-display");
  try {
    formula.replaceChildren(MathJax.tex2svg(formula.textContent, { display }));
  } catch {
    return; // It needs a part of MathJax that the site lacks, and stays as it was typed.
  }
  MathJax.startup.document.clear();
  MathJax.startup.document.updateDocument(); // Brings the style sheet.
}
