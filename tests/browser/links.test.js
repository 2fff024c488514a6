// The report of `link --html`, and the queue of `review --people`.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, clickButton, directory, findSmallTargets, openPage, runCommand, startServer, writeFile } from "./setup.js";

const OPTIONS = ["news.json", "--people", "people.csv", "--labels", "labels.csv"];
const MARKUP = "</script><img src=x onerror=alert(1)>";
const readLabels = () => readFileSync(join(directory, "labels.csv"), "utf8").trim().split("\n").slice(1);

/** A profile with only a name makes every link possible, whatever the trained model is. */
function writeInputs() {
  writeFile("people.csv", "id,name\nvet,Ida Roos\nsax,Ida Roos\ncook,Odo Pell\n");
  writeFile("labels.csv", "");
  writeFile("news.json", [
    { id: "a", title: MARKUP, url: "javascript:alert(1)", text: "The vet Ida Roos treats llamas. It rained." },
    { id: "b", title: "Jazz night", text: "Montreux cheers Ida Roos, and Odo Pell cooks." },
  ]);
}

async function openQueue(t, options) {
  writeInputs();
  const { server, url } = await startServer(t, OPTIONS);
  return { server, page: await openPage(t, url, new URL(url).origin, options) };
}

const waitForQuestion = (page, person, id) =>
  page.locator("#compared", { hasText: `[${person}]` }).filter({ hasText: `id: ${id}` }).waitFor();

test("the report lists and filters each person's links, as text", async (t) => {
  writeInputs();
  runCommand("link", ...OPTIONS, "--html", "links.html");
  const url = pathToFileURL(join(directory, "links.html")).href;
  const page = await openPage(t, url, url);
  assert.equal(await page.locator("#totals").textContent(), "3 people mentioned: 0 matches, 5 possible");
  assert.equal(await page.locator("h3").first().textContent(), MARKUP);
  assert.equal(await page.locator("main :is(a, img, button:visible)").count(), 0);
  await page.locator("#filter").fill("pell");
  assert.deepEqual(await page.locator("main mark").allTextContents(), ["Odo Pell"]);
});

test("keys answer the queue, a rejection offers the namesake, and undo restores the file", async (t) => {
  const { page } = await openQueue(t);
  await waitForQuestion(page, "vet", "a");
  await page.getByText("Whole text").click();
  await page.locator("#viewer-text", { hasText: "It rained." }).waitFor();
  await page.keyboard.press("n");
  await waitForQuestion(page, "sax", "a");
  await page.keyboard.press("u");
  await waitForQuestion(page, "vet", "b");
  await page.keyboard.press("y");
  await waitForQuestion(page, "cook", "b");
  assert.deepEqual(readLabels(), ["Ida Roos,a,vet,,no", "Ida Roos,a,sax,,unsure", "Ida Roos,b,vet,,yes"]);
  const matches = JSON.parse(runCommand("link", ...OPTIONS, "--format", "json")).filter((row) => row.status === "match");
  assert.deepEqual(matches.map((row) => [row.person_id, row.id]), [["vet", "b"]]);

  await page.keyboard.press("Control+z");
  await waitForQuestion(page, "vet", "b");
  assert.equal(readLabels().length, 2);
  await clickButton(page.locator("main li", { hasText: "Conflicts: your label" }), "Confirm");
  await page.getByText("1 match, 3 possible").waitFor();
  assert.deepEqual(readLabels(), ["Ida Roos,a,sax,,unsure", "Ida Roos,a,vet,,yes"]);
});

test("on a phone, a double click is one answer, and a stopped server is reported", async (t) => {
  const { server, page } = await openQueue(t, PHONE);
  assert.deepEqual(await findSmallTargets(page), []);
  await page.locator("#unsure").dblclick({ delay: 100 });
  await waitForQuestion(page, "vet", "b");
  assert.equal(readLabels().length, 1);
  server.kill();
  await once(server, "exit");
  await page.keyboard.press("y");
  await page.getByText("nothing can be saved").waitFor();
});
