// The report that `cluster --html` writes.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  LONG_TEXT,
  PHONE,
  THREE_PEOPLE,
  clickButton,
  clusterWithoutIds,
  directory,
  findSmallTargets,
  generatePeople,
  isFocusedInView,
  openPage,
  readDownload,
  runCommand,
  writeFile,
} from "./setup.js";

const sample = runCommand("corpus", "export", "sample");
const TFIDF = ["--method", "tfidf"];
const cluster = (args) => clusterWithoutIds("table", ...args);

function openReport(t, table, args = [], options = {}) {
  writeFile("table", table);
  cluster([...args, "--html", "out/report.html"]);
  return openPage(t, pathToFileURL(join(directory, "out/report.html")).href, "file:", options);
}

async function selectName(page, name) {
  await page.selectOption("#name", name);
  await page.getByRole("heading", { name, level: 1 }).waitFor();
}

/** Calls `inspect` at each stop of the slider, from the lowest threshold up. */
async function visitEachStop(page, inspect) {
  await page.press("#level", "Home");
  for (let stop = 0; stop <= Number(await page.getAttribute("#level", "max")); stop += 1) {
    await inspect(await page.textContent("#threshold"));
    await page.press("#level", "ArrowRight");
  }
}

test("the download is what the command prints, for every name and at every threshold", async (t) => {
  assert.equal(await readDownload(await openReport(t, sample)), cluster([]));
  writeFile("seed.txt", "Ida Roos is a Tromsø veterinarian who treats ferrets and llamas");
  for (const args of [[], TFIDF].map((method) => [...method, "--seed", "seed.txt"])) {
    const page = await openReport(t, THREE_PEOPLE, args);
    await visitEachStop(page, async (threshold) => {
      assert.equal(await readDownload(page), cluster([...args, "--threshold", threshold]));
    });
  }
});

test("another threshold keeps seeds and evidence, and Reset goes back", async (t) => {
  writeFile("seed.txt", "Ida Roos is a Tromsø veterinarian who treats ferrets and llamas");
  const page = await openReport(t, THREE_PEOPLE, [...TFIDF, "--seed", "seed.txt"]);
  await page.press("#level", "Home");
  assert.equal(await page.textContent("#totals"), "6 pages, 1 person");
  assert.match(await page.textContent("section"), /^1\. \[seed\] .* shares \p{L}/su);
  await page.press("#reset", "Enter");
  assert.equal(await page.textContent("#totals"), "6 pages, 3 people");
});

test("a higher threshold always gives more people, with term-entity too", async (t) => {
  const page = await openReport(t, sample, ["--method", "term-entity", "--name", "Imre Saltash"]);
  const counts = [];
  await visitEachStop(page, async () => counts.push(Number((await page.textContent("#totals")).split(" ")[2])));
  assert.ok(counts.length > 1 && counts.every((count, index) => index === 0 || count > counts[index - 1]), `${counts}`);
});

test("a title opens the text of a saved page, which runs no script and loads nothing", async (t) => {
  const live = '<script>console.log("ran")</script><img src="https://example.org/a.png">';
  writeFile("saved/a.html", `<title>Saved</title><p>Ida Roos keeps &lt;img src=x&gt;</p>${live}`);
  const page = await openReport(t, [{ name: "Ida Roos", path: "saved/a.html", url: "https://example.org/bees" }]);
  assert.deepEqual(await page.locator("main a").evaluateAll((links) => links.map(({ href, target }) => [href, target])), [
    ["https://example.org/bees", "_blank"],
  ]);
  await clickButton(page.locator("h3"), "Saved");
  await page.locator("#viewer mark").waitFor();
  assert.equal(await page.innerText("#viewer-text"), "Ida Roos keeps <img src=x>");
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(page.context().pages().length, 1);
});

test("Back keeps a threshold, in the download too", async (t) => {
  const page = await openReport(t, sample, TFIDF);
  await selectName(page, "Marta Quillon");
  await page.press("#level", "End");
  const expected = await readDownload(page);
  assert.notEqual(expected, cluster(TFIDF));
  await page.goBack();
  await page.getByRole("heading", { name: "3 names" }).waitFor();
  assert.equal(await readDownload(page), expected);
  await page.reload();
  assert.equal(await readDownload(page), expected);
});

test("a name opens at its top, and Back restores the overview's scroll position", async (t) => {
  const others = Array.from({ length: 60 }, (_, index) => ({ name: `Bo Ek${index}`, id: "b", text: "bees" }));
  const page = await openReport(t, [...others, ...generatePeople(40)], TFIDF);
  const link = page.getByRole("link", { name: "Ida Roos" });
  await link.scrollIntoViewIfNeeded();
  const getScrollTop = () => page.evaluate(() => scrollY);
  const before = await getScrollTop();
  assert.ok(before > 2000);
  await link.click();
  await page.getByRole("heading", { name: "Ida Roos", level: 1 }).waitFor();
  assert.equal(await getScrollTop(), 0);
  await page.goBack();
  await link.waitFor();
  assert.equal(await getScrollTop(), before);
});

test("the overview ranks names by expected errors, and counts labels", async (t) => {
  writeFile("labels.csv", "name,id,person\nBo Ek,b,Keeper\n");
  const rows = [{ name: "Bo Ek", id: "b", text: "Bo Ek keeps bees" }, ...generatePeople(10)];
  const page = await openReport(t, rows, ["--labels", "labels.csv"]);
  assert.deepEqual(await page.locator("main h2").allTextContents(), ["Ida Roos", "Bo Ek"]);
  const [first, second] = await page.locator("main .quiet").allTextContents();
  assert.match(first, /errors expected$/);
  assert.equal(second, "1 page, 1 person · 1 label");
});

test("the filter finds the title shown, and says that it does not search the text", async (t) => {
  const page = await openReport(t, [...generatePeople(20), { name: "Ida Roos", id: "long", text: LONG_TEXT }], TFIDF);
  await page.fill("#filter", "Page p35");
  assert.deepEqual(await page.locator("h3").allTextContents(), ["Page p35"]);
  await page.fill("#filter", "Märzenbier");
  assert.match(await page.innerText("header"), /0 match[^]*not the whole text/);
});

test("a filtered card gives its whole size, and a person or the matches can be downloaded", async (t) => {
  const page = await openReport(t, THREE_PEOPLE, TFIDF);
  const lines = cluster(TFIDF).split(/(?<=\n)/);
  await page.fill("#filter", "v2");
  assert.match(await page.innerText("#person-1"), /1 of 3 pages/);
  assert.equal(await readDownload(page, page.locator("#download-matches")), lines[0] + lines[2]);
  assert.equal(await readDownload(page, page.locator("#person-1").getByText("Download")), lines.slice(0, 4).join(""));
  await clickButton(page, "Show all 3");
  assert.equal(await page.locator("#person-1 li").count(), 3);
  assert.ok(await isFocusedInView(page, "#person-1"));
});

test("right-to-left text keeps its order beside numbers", async (t) => {
  const rows = ["נורה ולדה מנגנת בצלו בחיפה", "בחיפה מנגנת נורה ולדה בצלו"].map((text) => ({ name: "נורה ולדה", text }));
  const page = await openReport(t, rows, [...TFIDF, "--threshold", "0"]);
  const getDirection = (selector) => page.locator(selector).first().evaluate((node) => getComputedStyle(node).direction);
  assert.deepEqual(await Promise.all(["h1 bdi", "section h2", "section h2 bdi", "p:has(mark)"].map(getDirection)), ["rtl", "ltr", "rtl", "rtl"]);
});

test("Back and reload keep the name, the filter and the threshold", async (t) => {
  const page = await openReport(t, sample);
  await selectName(page, "Marta Quillon");
  await page.fill("#filter", "the");
  await page.press("#level", "End");
  const state = () =>
    Promise.all([...["#name", "#filter", "#level"].map((id) => page.inputValue(id)), page.innerText("body")]);
  const before = await state();
  await page.reload();
  assert.deepEqual(await state(), before);
  await page.goto("about:blank");
  await page.goBack();
  assert.deepEqual(await state(), before);
  await selectName(page, "Imre Saltash");
  await page.goBack();
  await page.getByRole("heading", { name: "Marta Quillon", level: 1 }).waitFor();
  assert.deepEqual(await state(), before);
});

test("printing gives every page and no controls", async (t) => {
  const page = await openReport(t, sample, ["--name", "Imre Saltash", "--threshold", "0"]);
  await page.evaluate(() => addEventListener("beforeprint", () => (window.printed = document.querySelectorAll("li").length)));
  await page.pdf();
  assert.equal(await page.evaluate(() => window.printed), 19);
  assert.ok((await page.locator("li").count()) < 19);
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator(":is(header, main) :is(button, input):visible").count(), 0);
});

test("the filter takes words in any order, without accents, in every name", async (t) => {
  const page = await openReport(t, [...THREE_PEOPLE, { name: "Bo Ek", id: "b", title: "Herr Müller", text: "Bo Ek" }], TFIDF);
  await selectName(page, "Ida Roos");
  await page.fill("#filter", "howard SECURITY");
  assert.deepEqual(await page.locator("h3").allTextContents(), ["Security audits, by Howard"]);
  await page.fill("#filter", "tromso");
  assert.equal(await page.locator("h3").count(), 3);
  await page.fill("#filter", "muller");
  await page.getByRole("link", { name: "1 matching page under 1 other name" }).click();
  await page.getByRole("link", { name: "Bo Ek" }).click();
  await page.getByRole("heading", { name: "Herr Müller" }).waitFor();
});

test("many names open as an overview that can be searched", async (t) => {
  const rows = Array.from({ length: 600 }, (_, index) => ({ name: `Ida Roos${index % 300}`, id: `${index}`, text: "bees" }));
  const page = await openReport(t, rows, TFIDF);
  assert.equal(await page.textContent("h1"), "300 names");
  await page.getByRole("button", { name: "200 more" }).click();
  assert.equal(await page.locator("li").count(), 200);
  await page.fill("#filter", "roos299");
  assert.deepEqual(await page.locator("main h2").allTextContents(), ["Ida Roos299"]);
});

test("the bar and the arrow keys lead to any card", async (t) => {
  const page = await openReport(t, generatePeople(20), TFIDF);
  await page.focus("#download");
  for (let step = 0; step < 9; step += 1) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  assert.ok(await isFocusedInView(page, "#person-9"));
  await page.keyboard.press("ArrowRight");
  assert.ok(await isFocusedInView(page, "#person-10"));
  await clickButton(page.locator("#bar"), "Others");
  assert.ok(await isFocusedInView(page, "#person-13"));
});

test("a page shows the name, its id as an id, its fields and its person's number", async (t) => {
  const record = { ...THREE_PEOPLE[5], coauthors: "Bo Ek; Al Vik", venue: "Tax Letters" };
  const page = await openReport(t, [...THREE_PEOPLE.slice(0, 5), record], TFIDF);
  assert.deepEqual(await page.locator("mark").allTextContents(), Array(6).fill("Ida Roos"));
  assert.match(await page.innerText("#singletons li"), /^3\. .*coauthors\s+Bo Ek; Al Vik\s+venue\s+Tax Letters\s+id: t1/s);
});

test("it fits a phone and follows dark mode", async (t) => {
  const page = await openReport(t, sample, [], { ...PHONE, colorScheme: "dark" });
  const width = () => page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(await width(), 340);
  await selectName(page, "Imre Saltash");
  assert.equal(await width(), 340);
  assert.deepEqual(await findSmallTargets(page), []);
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(20, 23, 28)");
});

test("text from pages stays text", async (t) => {
  const markup = "</script><b id=live>bold</b><!--";
  const page = await openReport(t, [
    { name: markup, id: "=1+1", title: "un\u001bsafe", url: "javascript:void(0)", text: "a &lt;b id=live&gt;" },
    { name: markup, id: markup, title: "safe", url: "https://example.org/", text: "other" },
  ]);
  assert.equal(await page.textContent("h1"), markup);
  assert.equal(await page.locator("#live").count(), 0);
  assert.deepEqual(await page.locator("h3 a").allTextContents(), ["safe"]);
  assert.match(await readDownload(page), /,'=1\+1,/);
  assert.equal(await readDownload(page), cluster([]));
});
