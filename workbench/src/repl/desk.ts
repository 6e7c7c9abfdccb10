// Which sheet this tab has open, and how the address names it.
//
//     #sheet=ID     a sheet on the shelf
//     #sheet=new    a blank sheet, which is put on the shelf when something is written in it
//     #explore      the open sheet, or else the one that was changed last

import { currentView } from "../address";
import { byId, clearViewNotices, notice } from "../dom";
import { latestLanguage } from "../learner";
import { sheetFromLink } from "../sheet/links";
import { DEFAULT_PAGE, makeSheet, type Sheet } from "../sheet/sheet";
import {
  claimSheet,
  deleteSheet,
  discardSheet,
  listSheets,
  openSheet,
  saveSheet,
} from "../sheet/shelf";
import { type SheetView, UNTITLED } from "./view";

export const NEW = "new";

export class Desk {
  /** The open sheet's id, once there is one. */
  id?: string;

  private isShelved = false;
  private opening = Promise.resolve();

  constructor(private view: SheetView) {
    view.onChange = (sheet) => this.save(sheet);
    view.onBranch = (sheet) => this.inTurn(() => this.branch(sheet));
  }

  /** Open the sheet that the address names or holds. */
  follow(): Promise<void> {
    return this.inTurn(async () => {
      const { hash } = location;
      const fields = new URLSearchParams(hash.slice(1));
      if (!isExploring()) return;
      const linked = await sheetFromLink(fields).catch((error) => notice(error.message));
      const id = fields.get("sheet");
      if (linked) await this.openLinked(linked);
      else if (id === NEW) await this.openBlank();
      else if (id) await this.openNamed(id);
      else if (!this.id) await this.openLatest();
      if (this.isShelved && location.hash === hash) this.name();
    });
  }

  /** Go to a sheet, or to a `NEW` one, so that Back returns to this one. */
  goTo(id: string): Promise<void> {
    clearViewNotices();
    if (location.hash !== `#sheet=${id}`) history.pushState(null, "", `#sheet=${id}`);
    return this.follow();
  }

  /** Delete a sheet. If it is the open one, a blank one takes its place. */
  delete(id: string): Promise<void> {
    return this.inTurn(async () => {
      if (id === this.id) {
        await this.open(blankSheet(), false);
        history.replaceState(null, "", `#sheet=${NEW}`);
      }
      await deleteSheet(id);
    });
  }

  private async openLinked(sheet: Sheet) {
    await this.open(sheet, true);
    notice(
      "This link has opened as a new sheet. Nothing has been run: read it, and then run it.",
      "unrun",
    );
  }

  private async openBlank() {
    const isBlankAlready = this.id && !this.isShelved && isBlank(this.view.currentSheet());
    if (!isBlankAlready) await this.open(blankSheet(), false);
  }

  private async openNamed(id: string) {
    if (id === this.id) return;
    const isListed = listSheets().some((listed) => listed.id === id);
    const isClaimed = isListed && (await claimSheet(id));
    const sheet = await openSheet(id);
    if (!sheet) {
      if (!this.id) await this.open(blankSheet(), false);
      notice("That sheet is not in this browser. To send a sheet to someone, use Share.", "unrun");
    } else if (isClaimed) {
      await this.resume(sheet);
    } else {
      await this.open(makeSheet({ ...sheet, title: `${sheet.title} (copy)` }), false);
      notice(`“${sheet.title}” is open in another tab. What you change here is saved as a copy.`);
    }
  }

  private async openLatest() {
    const [latest] = listSheets();
    const isClaimed = latest && (await claimSheet(latest.id));
    const sheet = isClaimed ? await openSheet(latest.id) : null;
    if (sheet) return this.resume(sheet);
    await this.open(blankSheet(), false);
    if (latest)
      notice(`“${latest.title}” is open in another tab, so this tab has a new sheet.`, "unrun");
  }

  /** Work is taken up at its end, but what begins with prose is read from its beginning. */
  private async resume(sheet: Sheet) {
    await this.open(sheet, true);
    const box = byId("transcript");
    if (sheet.cells[0]?.kind === "code") box.scrollTop = box.scrollHeight;
  }

  private async branch(given: Sheet) {
    const sheet = { ...given, title: unusedTitle(given.title) };
    const { title } = this.view.currentSheet();
    saveSheet(sheet);
    if (isExploring()) history.pushState(null, "", `#sheet=${sheet.id}`);
    await this.open(sheet, true);
    const copied = sheet.cells.length ? ", with a copy of your cells" : "";
    notice(
      `This page has a new sheet${copied}. “${title}” keeps the earlier page, under Sheets.`,
      "unrun",
    );
  }

  private async open(sheet: Sheet, isShelved: boolean) {
    await claimSheet(sheet.id);
    if (this.id && this.isShelved && isBlank(this.view.currentSheet())) discardSheet(this.id);
    this.id = sheet.id;
    this.isShelved = isShelved;
    this.view.show(sheet);
    byId("transcript").scrollTop = 0;
  }

  private save(sheet: Sheet) {
    if (sheet.id !== this.id) return;
    if (!this.isShelved) {
      if (isBlank(sheet) && sheet.page === DEFAULT_PAGE) return;
      this.isShelved = true;
      this.name();
    }
    saveSheet(sheet);
  }

  /** The address names the open sheet, so that neither Back nor a reload reads a link again. */
  private name() {
    if (isExploring()) history.replaceState(null, "", `#sheet=${this.id}`);
  }

  /** Opening takes a moment, and Back may be pressed again meanwhile. */
  private inTurn(job: () => Promise<void>): Promise<void> {
    const turn = this.opening.then(job);
    this.opening = turn.catch(() => {});
    return turn;
  }
}

function isExploring(): boolean {
  return currentView() === "explore";
}

function unusedTitle(wanted: string): string {
  const taken = new Set(listSheets().map(({ title }) => title));
  let title = wanted;
  for (let number = 2; taken.has(title); number++) title = `${wanted} ${number}`;
  return title;
}

function blankSheet(): Sheet {
  return makeSheet({ language: latestLanguage() });
}

/** Whether a sheet holds nothing that the user wrote or brought. */
function isBlank({ title, page, cells, draft }: Sheet): boolean {
  return title === UNTITLED && "url" in page && cells.length === 0 && draft.trim() === "";
}
