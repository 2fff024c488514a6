// Renders the selected block or the overview, and binds the controls.

import { createBar, createCards, getCardId, hasCard } from "#cards";
import { data, getBlockTitle, listPages } from "#data";
import { createElement, formatCount, getElement, getInput, isolateText, setChildren, setPrinting } from "#dom";
import { downloadPages } from "#download";
import { countPages, findMatches } from "#filter";
import { hooks } from "#hooks";
import {
  buildUrl,
  findPerson,
  getClustering,
  getFilter,
  getSelectedBlock,
  getThreshold,
  readLocation,
  setParameters,
  setThreshold,
} from "#location";
import { createOtherMatchesLink, createOverview, findMatchingBlocks } from "#overview";

/** @import {Block} from "#data" */

/** @type {?number} */
let pinnedPage = null;
let overviewScrollTop = 0;

/** @type {(title: string, totals: string, matchCount: number) => void} */
function renderHeader(title, totals, matchCount) {
  document.title = title;
  setChildren(getElement("title"), [isolateText(title)]);
  const matches = getFilter() ? [`; ${matchCount} match “`, isolateText(getFilter()), "”"] : [];
  setChildren(getElement("totals"), [totals, ...matches]);
}

/** @param {Block} block */
function renderBlock(block) {
  const { threshold, people } = getClustering(block);
  const matches = findMatches(block, getFilter());
  const personCount = formatCount(people.length, "person", "people");
  renderHeader(getBlockTitle(block), `${formatCount(block.pages.length, "page")}, ${personCount}`, countPages(matches));
  // In the review app, the slider moves before its clustering is loaded.
  const stop = block.thresholds.includes(getThreshold(block)) ? getThreshold(block) : threshold;
  getElement("threshold").textContent = String(stop);
  Object.assign(getInput("level"), {
    max: block.thresholds.length - 1,
    value: block.thresholds.indexOf(stop),
    ariaValueText: `${threshold}: ${personCount}`,
  });
  /** @param {number} page */
  const showWholePerson = (page) => {
    setParameters({ filter: null });
    showCard(block, page);
  };
  setChildren(getElement("elsewhere"), [createOtherMatchesLink(block, getFilter())]);
  setChildren(getElement("bar"), createBar(matches, (page) => showCard(block, page)));
  setChildren(getElement("people"), createCards({ block, pinnedPage, showWholePerson }, matches));
}

function renderOverview() {
  const found = findMatchingBlocks(getFilter());
  const pageCount = data.blocks.reduce((sum, block) => sum + block.pages.length, 0);
  const matchCount = countPages(found.flatMap(({ matches }) => matches));
  renderHeader(formatCount(data.blocks.length, "name"), formatCount(pageCount, "page"), matchCount);
  setChildren(getElement("elsewhere"), []);
  setChildren(getElement("bar"), []);
  setChildren(getElement("people"), createOverview(found));
}

export function render() {
  const [block, filter] = [getSelectedBlock(), getFilter()];
  getInput("name").value = block ? getBlockTitle(block) : "";
  if (getInput("filter").value !== filter) getInput("filter").value = filter;
  getElement("slider").hidden = getElement("reset").hidden = !block || block.thresholds.length < 2;
  getElement("scope").hidden = getElement("download-matches").hidden = !filter;
  if (block) renderBlock(block);
  else renderOverview();
  hooks.afterRender(block);
}

/** @param {?Element | undefined} node */
function focusElement(node) {
  if (!(node instanceof HTMLElement)) return;
  node.focus({ preventScroll: true });
  node.scrollIntoView({ block: node.offsetHeight > innerHeight / 2 ? "start" : "nearest" });
}

/** @type {(block: Block, page: number, isVisible: (page: number) => boolean) => void} */
function pinPage(block, page, isVisible) {
  if (block !== getSelectedBlock()) {
    history.pushState(null, "", buildUrl({ name: getBlockTitle(block) }));
    readLocation();
  }
  const matching = findMatches(block, getFilter()).flatMap(({ members }) => members.map(([member]) => member));
  const visible = matching.filter(isVisible);
  if (visible.length === 0) setParameters({ filter: null });
  pinnedPage = visible.length === 0 || visible.includes(page) ? page : visible[0];
  render();
}

/** @type {(block: Block, page: number) => void} Renders, and focuses the page. It clears a filter that hides it. */
export function showPage(block, page) {
  pinPage(block, page, (member) => member === page);
  focusElement(getElement(`page-${page}`));
}

/** @type {(block: Block, page: number) => void} The same for the card of the page's person. */
export function showCard(block, page) {
  const person = findPerson(block, page);
  if (!person || !hasCard(person)) return showPage(block, page);
  const pages = new Set(listPages(person));
  pinPage(block, page, (member) => pages.has(member));
  focusElement(getElement(getCardId(person)));
}

function handleNavigation() {
  const previous = getSelectedBlock();
  if (!previous) overviewScrollTop = scrollY;
  readLocation();
  pinnedPage = null;
  render();
  if (getSelectedBlock() === previous) return;
  if (document.activeElement === document.body) getElement("title").focus({ preventScroll: true });
  scrollTo(0, getSelectedBlock() ? 0 : overviewScrollTop);
}

/** @param {KeyboardEvent} event */
function moveBetweenCards(event) {
  if (!(event.target instanceof Element) || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const card = event.target.closest("section");
  if (event.key === "ArrowRight") focusElement(card?.nextElementSibling);
  if (event.key === "ArrowLeft") focusElement(card?.previousElementSibling);
}

/** @param {(block: Block) => ?number} pickThreshold */
function changeThreshold(pickThreshold) {
  const block = getSelectedBlock();
  if (block) setThreshold(block, pickThreshold(block));
  render();
}

export function startView() {
  const options = data.blocks.map(getBlockTitle).map((title) => createElement("option", { value: title }, [title]));
  setChildren(getElement("name"), [createElement("option", { value: "" }, ["All names"]), ...options]);
  getElement("names").hidden = data.blocks.length < 2;

  getElement("name").onchange = () => location.assign(buildUrl({ name: getInput("name").value }));
  getElement("filter").oninput = () => {
    setParameters({ filter: getInput("filter").value });
    render();
  };
  getElement("level").oninput = () => changeThreshold((block) => block.thresholds[getInput("level").valueAsNumber]);
  getElement("reset").onclick = () => changeThreshold(() => null);
  getElement("download").onclick = () => downloadPages(data.blocks, "");
  getElement("download-matches").onclick = () => {
    const block = getSelectedBlock();
    downloadPages(block ? [block] : data.blocks, getFilter());
  };
  getElement("people").onkeydown = moveBetweenCards;

  window.onbeforeprint = window.onafterprint = ({ type }) => {
    setPrinting(type === "beforeprint");
    render();
  };
  history.scrollRestoration = "manual";
  window.onhashchange = handleNavigation;
  readLocation();
  render();
}
