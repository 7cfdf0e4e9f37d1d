// Small things that every script needs.

/** The top of the site. All the scripts are served from _static/. */
export const HOME = new URL("..", import.meta.url);

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export const button = (text, onclick, className = "") =>
  element("button", { type: "button", className: `km-button ${className}`, onclick }, text);

/** A button that asks for files. */
export function fileButton(text, onFiles, options) {
  const input = element("input", { type: "file", hidden: true, ...options });
  input.onchange = () => {
    const files = [...input.files];
    input.value = ""; // Or choosing the same file again would do nothing.
    if (files.length) onFiles(files);
  };
  return element("span", {}, button(text, () => input.click()), input);
}

/** What the build left in the page for its scripts. */
export const pageData = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");
