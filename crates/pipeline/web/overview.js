// Shows the list of blocks, those with the most expected errors first.

import { createBar } from "#cards";
import { data, getBlockTitle } from "#data";
import { BATCH_SIZE, createElement, createExpandableList, formatCount, isolateText } from "#dom";
import { countPages, findMatches } from "#filter";
import { buildUrl, getClustering } from "#location";

/** @import {Block} from "#data" */
/** @import {Match} from "#filter" */
/** @typedef {{block: Block, matches: Match[]}} BlockMatches */

/** @type {(filter: string) => BlockMatches[]} */
export function findMatchingBlocks(filter) {
  const all = data.blocks.map((block) => ({ block, matches: findMatches(block, filter) }));
  return all.filter(({ matches }) => matches.length > 0);
}

/** @param {Block} block The expected number of misplaced pages; 0 for a method without confidences. */
function estimateErrors(block) {
  const members = getClustering(block).people.flatMap((person) => person.members);
  return members.reduce((sum, [, confidence]) => sum + 1 - (confidence ?? 1), 0);
}

/** @param {BlockMatches & {errors: number}} entry */
function createBlockItem({ block, matches, errors }) {
  const href = buildUrl({ name: getBlockTitle(block) });
  const facts = [
    `${formatCount(countPages(matches), "page")}, ${formatCount(matches.length, "person", "people")}`,
    errors > 0 && `${errors.toFixed(1)} errors expected`,
    block.labels.length > 0 && formatCount(block.labels.length, "label"),
  ];
  return createElement("li", {}, [
    createElement("div", {}, [
      createElement("h2", {}, [createElement("a", { href }, [isolateText(getBlockTitle(block))])]),
      createElement("p", { className: "quiet" }, [facts.filter(Boolean).join(" · ")]),
    ]),
    createElement("a", { href, className: "bar", ariaHidden: "true", tabIndex: -1 }, createBar(matches)),
  ]);
}

/** @param {BlockMatches[]} found */
export function createOverview(found) {
  const items = found.map((entry) => ({ ...entry, errors: estimateErrors(entry.block) }));
  items.sort((left, right) => right.errors - left.errors);
  const list = createElement("ol", { className: "overview" });
  return createExpandableList(list, { key: "\n", items, initialCount: BATCH_SIZE, build: createBlockItem });
}

/** @type {(selected: Block, filter: string) => HTMLElement | false} A link to the matches in other blocks. */
export function createOtherMatchesLink(selected, filter) {
  const others = filter ? findMatchingBlocks(filter).filter(({ block }) => block !== selected) : [];
  const pages = formatCount(countPages(others.flatMap(({ matches }) => matches)), "matching page");
  const text = `${pages} under ${formatCount(others.length, "other name")}`;
  return others.length > 0 && createElement("a", { href: buildUrl({ name: null }) }, [text]);
}
