// The report of `authors --html`, and the queue of `review --authors`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, clickButton, directory, findSmallTargets, openPage, runCommand, startServer, writeFile } from "./setup.js";

/** At this threshold only ORCIDs and labels merge, so the paper `new` is doubtful whatever the trained model is. */
const OPTIONS = ["papers.json", "--labels", "labels.csv", "--threshold", "1"];
const MARKUP = "<img src=x onerror=alert(1)//";
const [GEOLOGIST, GENETICIST] = ["0000-0002-1825-0097", "0000-0002-1694-233X"];
const readLabels = () => readFileSync(join(directory, "labels.csv"), "utf8").trim().split("\n").slice(1);

function writeInputs() {
  const coauthorOrcid = "0000-0001-5109-3700";
  const [authors, venue] = ["Wei Wang; Ada Brill", "Coasts"];
  writeFile("labels.csv", "");
  writeFile("papers.json", [
    { id: "silt", title: "Silt in tidal estuaries", authors, venue, orcids: `${GEOLOGIST};${coauthorOrcid}` },
    { id: "sand", title: "Sand in tidal estuaries", authors, venue, orcids: `${GEOLOGIST};${coauthorOrcid}` },
    { id: MARKUP, title: "Yeast genes", authors: "Wei Wang", orcids: GENETICIST },
    { id: "new", title: "Mud in tidal estuaries", abstract: "It is soft.", authors, venue, orcids: `;${coauthorOrcid}` },
  ]);
}

async function openQueue(t, options) {
  writeInputs();
  const { url } = await startServer(t, [...OPTIONS, "--authors"]);
  return openPage(t, url, new URL(url).origin, options);
}

/** The `person_id` of each paper's first author. */
const listPersonIds = () =>
  JSON.parse(runCommand("authors", ...OPTIONS, "--format", "json"))
    .filter((row) => row.position === 1)
    .map((row) => row.person_id);

const waitForQuestion = (page, orcid) => page.locator("#compared", { hasText: orcid }).filter({ hasText: "id: new/1" }).waitFor();

test("the report lists every person under the id that the command prints, as text", async (t) => {
  writeInputs();
  runCommand("authors", ...OPTIONS, "--html", "authors.html");
  const url = pathToFileURL(join(directory, "authors.html")).href;
  const page = await openPage(t, url, url);
  assert.equal(await page.textContent("#totals"), "4 people: 7 matches, 1 possible");
  const [geologistId, , geneticistId] = listPersonIds();
  assert.match(await page.locator("section").first().innerText(), new RegExp(`^Wei Wang \\[${geologistId}][^]*possible.*has another id · id: new/1`));
  await page.fill("#filter", geneticistId);
  assert.ok((await page.innerText("main")).includes(`id: ${MARKUP}/1`));
  assert.deepEqual(await page.locator("main mark").allTextContents(), ["Wei Wang"]);
  assert.equal(await page.locator("main :is(img, button:visible)").count(), 0);
});

test("a rejection offers the next candidate, a rerun agrees, and undo restores the file", async (t) => {
  const page = await openQueue(t);
  await waitForQuestion(page, GEOLOGIST);
  assert.match(await page.innerText("#compared"), /Silt in tidal[^]*Mud in tidal[^]*Matched on: Ada Brill; Coasts/);
  await page.getByText("Whole text").click();
  await page.locator("#viewer-text", { hasText: "It is soft." }).waitFor();
  await page.keyboard.press("n");
  await waitForQuestion(page, GENETICIST);
  await page.keyboard.press("y");
  await page.getByText("No possible match is left").waitFor();
  assert.deepEqual(readLabels(), ["Wei Wang,new/1,,silt/1,no", `Wei Wang,new/1,,${MARKUP}/1,yes`]);
  const [, , geneticistId, newId] = listPersonIds();
  assert.equal(newId, geneticistId);
  assert.match(await page.locator("section", { hasText: newId }).innerText(), /this id has 2 papers/);
  assert.equal(await page.locator("section").count(), 3);

  await page.keyboard.press("Control+z");
  await waitForQuestion(page, GENETICIST);
  await clickButton(page, "Undo");
  await waitForQuestion(page, GEOLOGIST);
  assert.deepEqual(readLabels(), []);
  assert.equal(await page.locator("section").count(), 4);
});

test("on a phone, a held key is one answer, and a card's tool overrides an ORCID", async (t) => {
  const page = await openQueue(t, PHONE);
  assert.deepEqual(await findSmallTargets(page), []);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);
  await page.keyboard.down("n");
  await waitForQuestion(page, GENETICIST);
  await page.keyboard.down("n");
  await page.keyboard.up("n");
  await clickButton(page.locator("main li", { hasText: "id: sand/1" }), "Reject");
  await page.locator("#message", { hasText: "Rejected Sand" }).waitFor();
  assert.deepEqual(readLabels(), ["Wei Wang,new/1,,silt/1,no", "Wei Wang,sand/1,,silt/1,no"]);
  const [siltId, sandId] = listPersonIds();
  assert.notEqual(siltId, sandId);
});
