// The page as a whole: which view is showing, and how Python is getting on.

import { addressFields, currentView, VIEWS, type ViewName } from "./address";
import { Checker } from "./checker";
import { Contents } from "./contents";
import { Course } from "./course";
import { byId, clearNotice, clearViewNotices, notice } from "./dom";
import { onDrop } from "./drop";
import { isSuffix } from "./editor";
import { Inspector, type Panes } from "./inspector";
import { LabView } from "./lab";
import { LessonView } from "./lesson/view";
import { Python } from "./python";
import { Desk } from "./repl/desk";
import { SheetList } from "./repl/list";
import { SheetView, type Try } from "./repl/view";
import { offerSharing } from "./share";
import { isImportable } from "./sheet/backup";
import { fetched } from "./site";
import { findSyntaxErrorsWith } from "./typing/syntax";

type Start = { pages: string[]; tries: Try[]; panes: Panes };

const PAGE_FILE = /\.(x?html?|xml|svg|rss|atom|sexp)$/i;

// A file may be dropped before there is a sheet to take it.
let markStarted = () => {};
const started = new Promise<void>((resolve) => {
  markStarted = resolve;
});

// As in a terminal, an answer is checked apart from the prompt, and cannot disturb it.
const python = new Python();
const checker = new Python();
const lessonPython = new Python();
// While the contents are read, the Python that a lesson will need is loading.
const pythons = { explore: python, labs: lessonPython, lesson: lessonPython, lab: checker };
findSyntaxErrorsWith(() => pythons[currentView()]);
for (const each of Object.values(pythons)) each.onChange = showStatus;
byId("stop").onclick = stop;
byId("retry").onclick = () => location.reload();
byId("dismiss").onclick = () => clearNotice();
onDrop((file) => started.then(() => openDropped(file)));
if (currentView() === "explore") python.start();
showView(currentView());

const start: Start = await (await fetched("start.json")).json();
const inspector = new Inspector(python, start.pages);
const sheetView = new SheetView(python, inspector, start.tries);
const desk = new Desk(sheetView);
const sheetList = new SheetList(desk, sheetView);
const labChecker = new Checker(checker);
const course = new Course(labChecker);
const contents = new Contents(course);
const lesson = new LessonView(lessonPython, course);
const lab = new LabView(labChecker, course);

inspector.show(start.panes);
inspector.onPage = (page) => sheetView.changePage(page);
inspector.columns.write = (code, cell) => sheetView.write(code, cell);
offerSharing(
  () => sheetView.currentSheet(),
  () => sheetView.isInOrder,
);
lab.onTry = async (suffix, _filename, source) => {
  history.pushState(null, "", "#explore");
  await route();
  sheetView.speak(suffix);
  sheetView.write(source.trimEnd());
};
addEventListener("hashchange", () => {
  clearViewNotices();
  route();
});
route().then(markStarted);

async function route() {
  const view = currentView();
  showView(view);
  try {
    byId<HTMLDialogElement>("stage").close();
    if (view === "explore") {
      await desk.follow();
    } else {
      pythons[view].start();
    }
    showStatus();
    if (view === "lab") await orContents(lab.open(addressFields().get("lab") ?? ""));
    if (view === "lesson") await orContents(lesson.open());
    if (view === "labs") await contents.show();
  } catch (error) {
    notice((error as Error).message);
  }
}

/** A file opens as a lab's answer, as a sheet, or as the page. */
async function openDropped(file: File) {
  clearNotice("file");
  if (isImportable(file)) {
    await sheetList.openFile(file);
    return route();
  }
  if (!byId("lab").hidden && !PAGE_FILE.test(file.name)) return lab.openFile(file);
  if (currentView() !== "explore" && isSuffix(file.name.split(".").at(-1))) {
    return notice(`To open ${file.name} as an answer, open its lab and drop it there.`, "file");
  }
  if (currentView() !== "explore") history.pushState(null, "", "#explore");
  await route();
  await inspector.openFile(file);
}

/** In place of a lab or a lesson that cannot be opened, show those that there are. */
async function orContents(opening: Promise<void>) {
  const { hash } = location;
  try {
    await opening;
  } catch (error) {
    if (location.hash !== hash) return;
    notice((error as Error).message);
    showView("labs");
    await contents.show();
  }
}

function stop() {
  const view = currentView();
  if (view === "explore") sheetView.stop();
  else if (view === "lab") checker.restart("stopped");
  else lesson.stop();
}

function showView(view: ViewName) {
  for (const name of VIEWS) byId(name).hidden = name !== view;
  byId("lesson").inert = true; // Until it holds the lesson that is asked for.
  byId("to-explore").ariaCurrent = view === "explore" ? "page" : null;
  byId("to-labs").ariaCurrent = view === "explore" ? null : "page";
  byId("share").hidden = view !== "explore";
  byId("show-sheets").hidden = view !== "explore";
}

function showStatus() {
  const { state, progress, failure } = pythons[currentView()];
  const loading = progress < 1 ? "Downloading Python…" : "Starting Python…";
  const words = { loading, idle: "Ready", busy: "Running…", failed: failure }[state];
  if (byId("status").textContent !== words) byId("status").textContent = words;
  byId("status").dataset.state = state;
  Object.assign(byId("progress"), { hidden: state !== "loading", value: progress });
  byId<HTMLButtonElement>("stop").disabled = state !== "busy";
  byId("retry").hidden = state !== "failed";
}
