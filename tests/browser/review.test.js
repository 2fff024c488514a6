// The app that `namesakes review` serves.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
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
  startServer,
  writeFile,
} from "./setup.js";

const OPTIONS = ["table", "--method", "tfidf", "--labels", "labels.csv"];
const readLabels = () => readFileSync(join(directory, "labels.csv"), "utf8");

async function openApp(t, table = THREE_PEOPLE, options = {}) {
  writeFile("table", table);
  writeFile("labels.csv", "");
  const { server, url } = await startServer(t, OPTIONS);
  return { server, url, page: await openPage(t, url, new URL(url).origin, options) };
}

const waitForTotals = (page, people) => page.getByText(`6 pages, ${people}`, { exact: true }).waitFor();
const locatePage = (page, id) => page.locator("main li", { hasText: `id: ${id}` });

async function namePerson(page, card, label) {
  await clickButton(page.locator(card), /^(Name|Rename)$/);
  await page.keyboard.type(`${label}\n`);
  await page.getByRole("heading", { name: `[${label}]` }).waitFor();
}

test("the user names, merges, splits, moves, rejects and undoes, and a rerun agrees", async (t) => {
  const { page } = await openApp(t);
  await namePerson(page, "#person-1", "<b>Vet</b>");
  assert.match(readLabels(), /^Ida Roos,v\d,<b>Vet<\/b>,,yes$/m);

  await clickButton(page.locator("#person-2"), "Merge with…");
  await page.keyboard.type("ferret");
  await clickButton(page.locator("#choices"), "Vet");
  await waitForTotals(page, "2 people");
  await clickButton(page.locator("#person-1"), "Split");
  await waitForTotals(page, "3 people");

  await clickButton(locatePage(page, "t1"), "Move to…");
  await clickButton(page.locator("#choices"), "2 pages");
  await waitForTotals(page, "2 people");
  const before = readLabels();
  await clickButton(locatePage(page, "t1"), "Not this person");
  await waitForTotals(page, "3 people");
  assert.equal(await readDownload(page), clusterWithoutIds(...OPTIONS));

  await clickButton(page, "Undo");
  await waitForTotals(page, "2 people");
  assert.equal(readLabels(), before);
});

test("a question shows both pages, and its answer can be removed again", async (t) => {
  const { page } = await openApp(t);
  assert.equal(await page.locator("#compared li:has(mark)").count(), 2);
  const [a, b] = (await page.innerText("#compared")).match(/(?<=id: )\w+/g);
  await page.getByRole("button", { name: "Different people" }).dblclick({ delay: 150 });
  await page.getByText("Your 1 label").click();
  assert.match(readLabels(), new RegExp(`same\nIda Roos,${a},,${b},no\n$`));
  assert.notDeepEqual((await page.innerText("#compared")).match(/(?<=id: )\w+/g), [a, b]);
  const [title, otherTitle] = [a, b].map((id) => THREE_PEOPLE.find((row) => row.id === id).title);
  await page.getByText(`${title} is not about the same person as ${otherTitle}`).waitFor();
  await clickButton(page.locator("#label-list"), title);
  assert.ok(await isFocusedInView(page, `main li:has-text("id: ${a}")`));
  await clickButton(page, "Remove");
  await page.locator("#labels").waitFor({ state: "hidden" });
  assert.equal(readLabels(), "name,id,person,other_id,same\n");
});

test("a question about a seed shows both, and a yes links the page's person to the seed", async (t) => {
  writeFile("table", THREE_PEOPLE);
  writeFile("diver.txt", "ormer abalone snorkelling");
  writeFile("labels.csv", "");
  const { url } = await startServer(t, [...OPTIONS, "--seed", "diver.txt"]);
  const page = await openPage(t, url, url);
  // The question is stubbed, since only the trained model can find a near match.
  const question = JSON.stringify({ kind: "confirm", page: 3, seed: "diver", excerpt: "ormer abalone" });
  const body = (await (await fetch(url)).text()).replace(/"question":\{.*?\}/, `"question":${question}`);
  await page.route(url, (route) => route.fulfill({ body, contentType: "text/html" }));
  await page.reload();
  assert.match(await page.innerText("#question"), /person of your seed[^]*ormer abalone[^]*id: j1/);
  await clickButton(page, "Same person");
  await page.locator("section", { hasText: /\[diver\].*2 pages/ }).waitFor();
  assert.match(readLabels(), /same\nIda Roos,j1,diver,,yes\n$/);
});

test("questions show their progress, and stop when answers would gain little", async (t) => {
  const { page } = await openApp(t, THREE_PEOPLE);
  assert.match(await page.textContent("#progress"), /^0 labels so far; about \d questions? left/);
  await clickButton(page, "Unsure");
  await page.getByText("1 label so far").waitFor();

  const { page: settled } = await openApp(t, generatePeople(60));
  assert.match(await settled.innerText("#question"), /are done[^]*would gain little/);
  await clickButton(settled, "Ask more anyway");
  assert.equal(await settled.locator("#compared li:visible").count(), 2);
});

test("the message says what an edit, an undo and a redo did, and links the moved pages", async (t) => {
  const { page } = await openApp(t);
  await namePerson(page, "#person-1", "Vet");
  await clickButton(page.locator("#person-2"), /^Name$/);
  assert.match(await page.innerText("#namer-title"), /^Name person 2\. .*\(2 pages\)/);
  await page.keyboard.type("Vet\n");
  await clickButton(page.locator("#confirmer"), "Cancel");
  await clickButton(page.locator("#person-2"), /^Name$/);
  await page.keyboard.type("Vet\n");
  assert.match(await page.innerText("#confirmer-title"), /“Vet” is person 1\..*Merge person 2\./);
  assert.equal(readLabels().split("\n").length, 3);
  await clickButton(page.locator("#confirmer"), "Merge");
  await waitForTotals(page, "2 people");
  assert.match(await page.innerText("#message"), /^Saved: name .* “Vet”, under Ida Roos\.\s+2 pages moved/);
  await clickButton(page.locator("#message"), "Jazz night");
  assert.ok(await isFocusedInView(page, "#page-4"));

  await page.keyboard.press("Control+z");
  await page.getByText(/^Undone: name .*, under Ida Roos/).waitFor();
  await waitForTotals(page, "3 people");
  await page.keyboard.press("Control+Shift+Z");
  await page.getByText(/^Redone: name/).waitFor();
  await waitForTotals(page, "2 people");
});

test("an answer lists the other pages that it moved", async (t) => {
  const { page } = await openApp(t);
  await clickButton(page, "Same person");
  await waitForTotals(page, "2 people");
  const movedCount = Number((await page.innerText("#message")).match(/(\d) pages? moved/)[1]);
  const links = page.locator("#message li button");
  assert.equal(await links.count(), movedCount);
  const title = await links.first().textContent();
  await links.first().click();
  assert.ok(await isFocusedInView(page, `main li:has(h3:has-text("${title}"))`));
});

test("under a filter, a merge says whom it acts on and takes the whole person", async (t) => {
  const { page } = await openApp(t);
  await page.fill("#filter", "j1");
  await page.getByText("1 of 2 pages").waitFor();
  await clickButton(page.locator("main"), "Merge with…");
  assert.match(await page.innerText("#chooser"), /^Merge person 2\. .*\(2 pages\)/);
  await clickButton(page.locator("#choices"), "3 pages");
  await page.getByText("1 of 5 pages").waitFor();
});

test("a seed's person keeps the seed through a rename and a merge", async (t) => {
  writeFile("table", THREE_PEOPLE);
  writeFile("player.txt", "Ida Roos plays bebop saxophone at Montreux");
  writeFile("labels.csv", "");
  const options = [...OPTIONS, "--seed", "player.txt"];
  const { url } = await startServer(t, options);
  const page = await openPage(t, url, url);
  await namePerson(page, "section:has-text('[player]')", "Sax");
  await clickButton(page.locator("#person-2"), "Merge with…");
  await clickButton(page.locator("#choices"), "3 pages");
  await waitForTotals(page, "2 people");
  const output = await readDownload(page);
  assert.equal(output.match(/,player,Sax,/g).length, 5);
  assert.equal(output, clusterWithoutIds(...options));
});

test("a cookie with a non-ASCII value does not block an edit", async (t) => {
  const { page } = await openApp(t);
  await page.evaluate(() => (document.cookie = "city=Tromsø; path=/"));
  await page.reload();
  assert.equal(await page.evaluate(() => document.cookie), "city=Tromsø");
  await namePerson(page, "#person-1", "Vet");
  assert.match(readLabels(), /,Vet,,yes$/m);
});

test("a held key makes one change", async (t) => {
  const { page } = await openApp(t);
  await page.focus("#unsure");
  await page.keyboard.down("Enter");
  await page.getByText("Your 1 label").waitFor();
  const expected = readLabels();
  await page.keyboard.down("Enter");
  assert.equal(await page.getAttribute("body", "aria-busy"), "false");
  assert.equal(readLabels(), expected);
});

test("the chooser says how many it shows and takes arrow keys, and the changed card keeps the focus", async (t) => {
  const { page } = await openApp(t, generatePeople(60));
  await clickButton(page.locator("#person-25"), "Move to…");
  assert.match(await page.innerText("#chooser"), /^Move “Page p\d+” to[^]*Showing 50 of 59 people/);
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp"]) await page.keyboard.press(key);
  assert.match(await page.evaluate(() => document.activeElement.textContent), /^2\. /);
  await page.keyboard.press("Enter");
  await page.getByText("1 page moved").waitFor();
  assert.match(await page.innerText("#person-1"), /3 pages/);
  assert.ok(await isFocusedInView(page, "#person-1"));

  await clickButton(page.locator("#person-28"), /^Name$/);
  await page.keyboard.type("Far\n");
  await page.getByRole("heading", { name: "[Far]" }).waitFor();
  assert.ok(await isFocusedInView(page, "section:has-text('[Far]')"));
});

test("the filter searches the whole text", async (t) => {
  const { page } = await openApp(t, [...THREE_PEOPLE, { name: "Ida Roos", id: "long", title: "Diary", text: LONG_TEXT }]);
  await page.fill("#filter", "diary MARZENBIER");
  await page.getByText("1 match").waitFor();
  assert.deepEqual(await page.locator("main h3").allTextContents(), ["Diary"]);
});

test("a change survives a reload, a second tab and a kill", async (t) => {
  const { page, server, url } = await openApp(t);
  const second = await page.context().newPage();
  await second.goto(url);
  await namePerson(page, "#person-1", "Vet");
  await second.getByRole("heading", { name: "[Vet]" }).waitFor();
  await namePerson(second, "#person-2", "Player");
  await page.reload();
  assert.equal(await page.getByRole("heading", { name: /\[(Vet|Player)\]/ }).count(), 2);
  await second.close();

  server.kill("SIGKILL");
  await once(server, "exit");
  await clickButton(page, "Split");
  await page.getByText("nothing can be saved").waitFor();
  const restarted = await startServer(t, OPTIONS, new URL(url).port);
  await clickButton(page, "Split");
  await page.getByText(/^Nothing was saved.*last started/).waitFor();
  await page.goto(restarted.url);
  await waitForTotals(page, "3 people");
  assert.equal(await page.getByRole("heading", { name: /\[(Vet|Player)\]/ }).count(), 2);
});

test("the slider asks the program, obeys the labels and survives a reload", async (t) => {
  const { page } = await openApp(t);
  await namePerson(page, "#person-1", "Vet");
  await namePerson(page, "#person-2", "Player");
  await page.press("#level", "Home");
  await waitForTotals(page, "2 people");
  await page.reload();
  await waitForTotals(page, "2 people");
  assert.equal(await readDownload(page), clusterWithoutIds(...OPTIONS, "--threshold", "0"));
});

test("a saved page runs no script and loads nothing", async (t) => {
  const live = '<script>console.log("ran")</script><img src="https://example.org/a.png">';
  writeFile("a.html", `<title>Bees</title><p>Ida Roos keeps bees &lt;img src=x&gt;</p>${live}`);
  const { page } = await openApp(t, [{ name: "Ida Roos", path: "a.html" }]);
  await clickButton(page.locator("main"), "Bees");
  await page.locator("#viewer mark").waitFor();
  assert.equal(await page.innerText("#viewer-text"), "Ida Roos keeps bees <img src=x>");
  assert.equal(await page.locator("img").count(), 0);
});

test("it fits a phone", async (t) => {
  const { page } = await openApp(t, THREE_PEOPLE, PHONE);
  assert.deepEqual(await findSmallTargets(page), []);
  await clickButton(page, "Move to…");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);
  assert.ok((await page.locator("#chooser").boundingBox()).width <= 340);
});
