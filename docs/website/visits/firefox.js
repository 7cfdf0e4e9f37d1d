// Solve an exercise, and drag a centre with it, in the Firefox that people have. Playwright needs
// a build of its own.
//
// node firefox.js FIREFOX ADDRESS

import puppeteer from "puppeteer-core";

const [executablePath, home] = process.argv.slice(2), timeout = 90_000;
const firefox = await puppeteer.launch({ browser: "firefox", executablePath, timeout });
try {
  const page = await firefox.newPage();
  page.setDefaultTimeout(timeout);
  page.on("pageerror", console.error).on("console", (message) => console.error(message.text()));
  const read = (words) => page.waitForFunction((words) => document.body.innerText.includes(words), {}, words)
    .catch(async () => Promise.reject(new Error(`No "${words}" in: ${await page.$eval("article", (all) => all.innerText)}`)));

  await page.goto(`${home}exercises/04_build_it.html`);
  await (await page.waitForSelector("[data-answers=assign] .cm-content")).focus();
  await page.keyboard.down("Control");
  await page.keyboard.press("a");
  await page.keyboard.up("Control");
  await page.keyboard.type("def assign(X, centers):\nreturn ((X[:, None] - centers) ** 2).sum(2).argmin(1)");
  await (await page.$("[data-checks=assign] button")).press("Enter");
  await read("assign is right");

  await page.goto(`${home}notebooks/04_build_it.html`);
  await read("assign is yours");
  await (await page.waitForSelector(".km-view canvas")).press("ArrowRight");
  await read("Half-step 1 of");
} finally {
  await firefox.close();
}
