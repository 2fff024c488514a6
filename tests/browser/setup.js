// What the browser tests share. NAMESAKES is the path of the program, and CHROMIUM that of the browser.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

export const directory = mkdtempSync(join(tmpdir(), "report-"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-quic"] });
after(async () => {
  await browser.close();
  rmSync(directory, { recursive: true });
});

export const PHONE = { viewport: { width: 340, height: 700 }, hasTouch: true };

export function runCommand(...args) {
  const env = { ...process.env, NAMESAKES_CORPORA: join(directory, "corpora") };
  return execFileSync(process.env.NAMESAKES, args, { cwd: directory, env, encoding: "utf8", stdio: "pipe" });
}

/** What a download should hold: the output of `cluster --format csv` without its last column, `person_id`. */
export const clusterWithoutIds = (...args) =>
  runCommand("cluster", ...args, "--format", "csv").replace(/,(person_id|p[0-9a-f]{16})$/gm, "");

export async function startServer(t, options, port = 0) {
  const args = ["review", ...options, "--no-open", "--port", port];
  const server = spawn(process.env.NAMESAKES, args, { cwd: directory, stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => server.kill());
  const [line] = await once(server.stdout, "data");
  return { server, url: String(line).trim() };
}

export function writeFile(name, content) {
  mkdirSync(dirname(join(directory, name)), { recursive: true });
  writeFileSync(join(directory, name), typeof content === "string" ? content : JSON.stringify(content));
}

/** Opens `url`, and fails the test if a page logs, throws, or requests a URL without `allowedPrefix`. */
export async function openPage(t, url, allowedPrefix, options) {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(15_000);
  const errors = [];
  await context.route(
    ({ href }) => !href.startsWith(allowedPrefix),
    (route) => errors.push(route.request().url()) && route.abort(),
  );
  context.on("weberror", (error) => errors.push(error.error()));
  context.on("console", (message) => /ERR_CONNECTION|403 \(Forbidden/.test(message.text()) || errors.push(message.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

export async function readDownload(page, button = page.locator("#download")) {
  const [download] = await Promise.all([page.waitForEvent("download"), button.press("Enter")]);
  return readFileSync(await download.path(), "utf8");
}

export const clickButton = (scope, name) => scope.getByRole("button", { name }).first().click();

/** Whether the element that matches `selector` has the focus, with its top in the viewport. */
export const isFocusedInView = (page, selector) =>
  page.locator(selector).evaluate((node) => {
    const { top } = node.getBoundingClientRect();
    return node === document.activeElement && top >= 0 && top < innerHeight;
  });

/** The HTML of each visible control that is under 40 pixels wide or high. */
export const findSmallTargets = (page) =>
  page.locator(":is(a, button, input, select, summary):visible").evaluateAll((nodes) =>
    nodes.filter(({ offsetWidth, offsetHeight }) => Math.min(offsetWidth, offsetHeight) < 40).map((node) => node.outerHTML),
  );

/** Three people so dissimilar that TF-IDF separates them, whatever the trained model is. */
export const THREE_PEOPLE = [
  ["v1", "Ferret clinic", "Ida Roos, veterinarian, treats ferrets and llamas in Tromsø"],
  ["v2", "Llama care", "Llamas and ferrets adore the Tromsø veterinarian Ida Roos"],
  ["v3", "Ask the vet", "Ferrets: the veterinarian Ida Roos of Tromsø explains"],
  ["j1", "Müller meets Howard", "Ida Roos plays bebop saxophone at Montreux"],
  ["j2", "Jazz night", "Montreux cheers the bebop saxophone of Ida Roos"],
  ["t1", "Security audits, by Howard", "Ida Roos audits Luxembourg dividends"],
].map(([id, title, text]) => ({ name: "Ida Roos", id, title, text }));

/** People with two untitled pages each, and no word in common but the name. */
export function generatePeople(personCount) {
  return Array.from({ length: 2 * personCount }, (_, index) => {
    const person = Math.floor(index / 2);
    const stem = `zq${String.fromCharCode(97 + (person % 26), 97 + Math.floor(person / 26))}`;
    return { name: "Ida Roos", id: `p${index}`, text: `Ida Roos ${stem}ox ${stem}ux ${stem}${index % 2 ? "ax" : "ix"}` };
  });
}

/** A page whose last word is far outside its excerpt. */
export const LONG_TEXT = `Ida Roos keeps bees. ${"The weather was mild. ".repeat(150)}Märzenbier`;
