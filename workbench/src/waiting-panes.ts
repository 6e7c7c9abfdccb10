// What the panes show of a sheet's page while Python, which must read it, is still loading.

import type { Panes } from "./inspector";
import type { Page } from "./sheet/sheet";
import { PREFIX } from "./store";

const KEY = `${PREFIX}panes`; // In sessionStorage, so it takes no space from saved work.
const WORDS = "The page will be here when Python has loaded.";
const BLANK: Panes = {
  name: "doc",
  key: "waiting",
  url: null,
  page: ["html", ["body", ["p", WORDS]]],
  tree: ["div", ["@", ["role", "treeitem"], ["data-n", "0"]], ["div", "…"]],
};

/** Keep a page's panes, in place of any others, for when this tab is reloaded. */
export function keepPanes(page: Page, panes: Panes) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ page, panes }));
  } catch {
    // They are too large, or storage is forbidden. A reload will wait for Python.
  }
}

/** The panes that were kept for a page, or else ones that say what they are waiting for. */
export function waitingPanes(page: Page): Panes {
  try {
    const kept = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
    return JSON.stringify(kept.page) === JSON.stringify(page) ? kept.panes : BLANK;
  } catch {
    return BLANK;
  }
}
