// Prints, as JSON, the seconds from each click to the next painted frame in the running review whose
// address is given. bench/review.py calls it. CHROMIUM is the browser.

import { chromium } from "playwright-core";

const ROUNDS = 5;
/** The last button of each list is timed. */
const EDITS = {
  "answer a question": [["#ask-more", "Ask"], ["#yes", "Same"]],
  "move a page": [["#person-1", "Move to"], ["#choices", ""]],
  "not this person": [["#person-1", "Not this"]],
  "merge two people": [["#person-1", "Merge"], ["#choices", ""]],
  "split a person": [["#person-1", "Split"]],
  undo: [["#undo", "Undo"]],
};

/** Runs in the page. */
async function time(clicks) {
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  let start;
  for (const [place, text] of clicks) {
    await painted();
    const buttons = [...document.querySelectorAll(`button${place}, ${place} button`)];
    start = performance.now();
    buttons.find((button) => button.textContent.startsWith(text)).click();
  }
  await new Promise((resolve) => new MutationObserver(resolve).observe(document.querySelector("main"), { childList: true }));
  await painted();
  return (performance.now() - start) / 1000;
}

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-quic"] });
const page = await browser.newPage();
await page.goto(process.argv[2]);
const seconds = {};
for (let round = 0; round < ROUNDS; round += 1) {
  for (const [edit, clicks] of Object.entries(EDITS)) (seconds[edit] ??= []).push(await page.evaluate(time, clicks));
}
await browser.close();
console.log(JSON.stringify(seconds));
