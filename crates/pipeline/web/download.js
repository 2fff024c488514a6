// Downloads rows as `cluster --format csv` prints them at the selected thresholds, up to the column `url`.

import { data } from "#data";
import { createElement } from "#dom";
import { findMatches } from "#filter";
import { hooks } from "#hooks";

/** @import {Block, Person} from "#data" */
/** @import {Match} from "#filter" */
/** @typedef {string | number | null | undefined} Cell */

/** @param {Cell} value A leading apostrophe keeps a spreadsheet from running the cell. */
function formatCell(value) {
  const inert = String(value ?? "").replace(/(?![\t\n]|\r\n)\p{Cc}/gu, " ");
  const text = inert.replace(/^(?=['\t\r]|\s*[=+\-@])/, "'");
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** @type {(block: Block, matches: Match[]) => Cell[][]} In page order. */
function buildRows(block, matches) {
  const entries = matches.flatMap(({ person, members }) => members.map((member) => ({ person, member })));
  entries.sort((left, right) => left.member[0] - right.member[0]);
  return entries.map(({ person: { number, keywords, seed, label }, member: [index, confidence] }) => {
    const { name, id, title, url } = block.pages[index];
    return [name, id, number, confidence?.toFixed(3), keywords.join("; "), seed, label, title, url];
  });
}

/** @type {(fileName: string, rows: Cell[][]) => void} */
function saveRows(fileName, rows) {
  const lines = [data.header, ...rows].map((row) => `${row.map(formatCell).join()}\n`);
  const href = URL.createObjectURL(new Blob(lines, { type: "text/csv" }));
  createElement("a", { href, download: fileName }).click();
}

/** @type {(blocks: Block[], filter: string) => Promise<void>} */
export async function downloadPages(blocks, filter) {
  if (!(await hooks.loadClusterings())) return;
  const rows = blocks.flatMap((block) => buildRows(block, findMatches(block, filter)));
  saveRows(filter ? "matches.csv" : "people.csv", rows);
}

/** @type {(block: Block, person: Person) => void} All of the person's pages, whatever the filter. */
export function downloadPerson(block, person) {
  saveRows(`person-${person.number}.csv`, buildRows(block, [{ person, members: person.members }]));
}
