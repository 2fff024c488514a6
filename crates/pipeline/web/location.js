// The selected name, the filter and the thresholds. They are in the URL fragment, so a reload keeps them.

import { data, getBlockTitle } from "#data";

/** @import {Block, Clustering, Person} from "#data" */

const THRESHOLD_PREFIX = "threshold:";

let parameters = new URLSearchParams();
/** @type {Record<string, ?string>} They override those of a history entry, so that Back keeps them. */
const thresholds = {};

/** @param {Record<string, ?string>} changes An empty value removes a parameter. */
export function buildUrl(changes) {
  const changed = new URLSearchParams(parameters);
  for (const [key, value] of Object.entries(changes)) {
    if (value) changed.set(key, value);
    else changed.delete(key);
  }
  // In a notebook's frame, a bare fragment would resolve against the notebook's URL.
  return `${location.href.split("#")[0]}#${changed}`;
}

/** @param {Record<string, ?string>} changes They add no history entry. */
export function setParameters(changes) {
  history.replaceState(null, "", buildUrl(changes));
  parameters = new URLSearchParams(location.hash.slice(1));
}

export function readLocation() {
  parameters = new URLSearchParams(location.hash.slice(1));
  for (const [key, value] of parameters) {
    if (key.startsWith(THRESHOLD_PREFIX) && !(key in thresholds)) thresholds[key] = value;
  }
  if (Object.keys(thresholds).length > 0) setParameters(thresholds);
}

/** @returns {?Block} Null in the overview. */
export function getSelectedBlock() {
  if (data.blocks.length === 1) return data.blocks[0];
  return data.blocks.find((block) => getBlockTitle(block) === parameters.get("name")) ?? null;
}

export const getFilter = () => parameters.get("filter") ?? "";

/** @param {Block} block */
export function getThreshold(block) {
  const threshold = Number.parseFloat(parameters.get(THRESHOLD_PREFIX + block.name) ?? "");
  return threshold >= 0 && threshold <= 1 ? threshold : block.threshold;
}

/** @type {(block: Block, threshold: ?number) => void} Null restores the default. */
export function setThreshold(block, threshold) {
  thresholds[THRESHOLD_PREFIX + block.name] = threshold?.toString() ?? null;
  setParameters(thresholds);
}

/** @type {(block: Block) => Clustering} The one at the selected threshold or, until that is loaded, the first. */
export function getClustering(block) {
  const selected = getThreshold(block);
  return block.clusterings.find(({ threshold }) => threshold === selected) ?? block.clusterings[0];
}

/** @type {(block: Block, page?: number) => Person | undefined} */
export const findPerson = (block, page) =>
  getClustering(block).people.find(({ members }) => members.some(([member]) => member === page));
