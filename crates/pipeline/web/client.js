// The client of src/review/session.rs.

import { data } from "#data";
import { getThreshold } from "#location";
import { showError } from "#message";
import { postJson } from "#request";

/** @import {Block, PageText, SessionState} from "#data" */
/**
 * @typedef {{kind: string, page?: number, [key: string]: unknown}} Edit See src/review/edit.rs.
 * @typedef {{session: SessionState, views: [number, Partial<Block>][], error: ?string}} SyncResponse
 */

/** Requests that change `data` run in turn, so that an old response never overwrites a newer one. */
let lastSync = Promise.resolve(true);
/** @type {Map<string, Set<number>[]>} For each word, the pages of each block whose text has it. */
const textMatches = new Map();

/** @type {(block: Block, edit?: Edit) => Promise<boolean>} Sends an edit or none, updates `data`, and says whether it succeeded. */
export function syncBlock(block, edit) {
  // The version is the one on screen now, whatever arrives while the request waits for its turn.
  const request = { version: data.session.version, block: data.blocks.indexOf(block), threshold: getThreshold(block), edit };
  lastSync = lastSync.then(async () => {
    const response = /** @type {SyncResponse | undefined} */ (await postJson("sync", request));
    if (!response) return false;
    for (const [index, view] of response.views) Object.assign(data.blocks[index], view);
    data.session = response.session;
    if (response.error) showError(response.error);
    return !response.error;
  });
  return lastSync;
}

/** @type {(block: Block, page: number) => Promise<PageText | undefined>} */
export async function fetchText(block, page) {
  return /** @type {PageText | undefined} */ (await postJson("text", { block: data.blocks.indexOf(block), page }));
}

/** @param {string} word */
export const isSearched = (word) => textMatches.has(word);

/** @type {(word: string) => Promise<boolean>} Searches the pages' text, and says whether it succeeded. */
export async function searchText(word) {
  const pagesByBlock = /** @type {number[][] | undefined} */ (await postJson("search", { word }));
  if (pagesByBlock) textMatches.set(word, pagesByBlock.map((pages) => new Set(pages)));
  return pagesByBlock !== undefined;
}

/** @type {(block: Block, page: number, word: string) => boolean} */
export const hasWordInText = (block, page, word) => textMatches.get(word)?.[data.blocks.indexOf(block)].has(page) ?? false;
