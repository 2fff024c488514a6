// The extension points of the report, which the review app overrides.

/** @import {Block, PageText, Person} from "#data" */

export const hooks = {
  /** @type {(block: Block, person: Person) => HTMLElement[]} */
  createPersonTools: () => [],
  /** @type {(block: Block, person: Person, page: number) => HTMLElement[]} */
  createPageTools: () => [],
  /** @type {(block: Block, page: number) => (() => Promise<PageText | undefined>) | undefined} */
  getTextLoader: (block, page) => block.pages[page].text && (async () => block.pages[page].text),
  /** @type {(block: Block, page: number, word: string) => boolean} */
  hasWordInText: () => false,
  /** @type {(block: ?Block) => void} */
  afterRender: () => {},
  /** @type {() => Promise<boolean>} Loads each block's selected clustering, and says whether it could. */
  loadClusterings: async () => true,
};
