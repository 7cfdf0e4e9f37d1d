// What `km.toolkit` and `km.practice` would find in a learner's folder, made from the stored work.

import { HOME } from "./dom.js";
import { Sheet } from "./sheet.js";
import { records } from "./store.js";

const base64 = (text) => btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(""));

/** The files, by name, that this code may look for. */
export async function savedWork(code) {
  if (!/\b(toolkit|practice)\(/.test(code)) return {};
  const files = { ".practice.log": base64([...records("practice").keys(), ""].join("\n")) };
  for (const name of Object.keys(COURSE).filter((name) => records(`cells ${name}`).size)) {
    const given = await (await fetch(new URL(`exercises/${name}.ipynb`, HOME))).json();
    files[`exercises/${name}.ipynb`] = base64(JSON.stringify(new Sheet(name, given).notebook()));
  }
  return files;
}
