// The prompt under a sheet or a lesson, with its language and its history.

import { acceptCompletion } from "@codemirror/autocomplete";
import { insertNewlineAndIndent } from "@codemirror/commands";
import { EditorState, Prec, type Text } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { editing, isWhole, LANGUAGES, languageChoice, type Suffix, setText } from "../editor";
import type { Python } from "../python";
import { recall, remember } from "../store";
import { completing } from "./completion";

const HISTORY_KEPT = 200;

/** Where a prompt has its sign, its editor, its button and its choice of language. */
type Parts = Record<"sign" | "input" | "run" | "languages", HTMLElement>;

export class Prompt {
  suffix: Suffix = "py";
  onSubmit = (_code: string) => {};
  onTyping = () => {};
  onLanguage = () => {};
  onInterrupt = () => {};

  private editor = new EditorView();
  private indented?: Text; // The input as it was when we last indented a line.
  private recalled = { back: 0, draft: "" };

  /** An empty prompt shows the `invitation`, or else how to ask for help. */
  constructor(
    private python: Python,
    private parts: Parts,
    private invitation?: string,
  ) {
    parts.run.onclick = () => this.submit();
  }

  get draft(): string {
    return this.editor.state.doc.toString();
  }

  get characterWidth(): number {
    return this.editor.defaultCharacterWidth;
  }

  /** Show a draft in a language. Until the first call, there is no prompt to type at. */
  show(draft: string, suffix: Suffix) {
    if (!this.editor.dom.isConnected) this.parts.input.append(this.editor.dom);
    languageChoice(this.parts.languages, ["py", "hy", "scm"], suffix, (chosen) => {
      remember("language", chosen);
      this.configure(this.draft, chosen);
      this.onLanguage();
    });
    this.configure(draft, suffix);
  }

  focus() {
    this.editor.focus();
  }

  addToHistory(code: string) {
    const earlier = this.history().filter((each) => each !== code);
    remember(`history:${this.suffix}`, [...earlier, code].slice(-HISTORY_KEPT));
    this.recalled.back = 0;
  }

  private history(): string[] {
    return recall<string[]>(`history:${this.suffix}`, []);
  }

  private configure(draft: string, suffix: Suffix) {
    this.suffix = suffix;
    this.recalled.back = 0;
    this.parts.sign.textContent = LANGUAGES[suffix].prompt;
    const keys = keymap.of([
      { key: "Enter", run: (editor) => acceptCompletion(editor) || this.enter() },
      { key: "Shift-Enter", run: insertNewlineAndIndent },
      { key: "Mod-Enter", run: () => this.submit() },
      { key: "Space", run: () => this.dropIndentation() },
      { key: "ArrowUp", run: () => this.browseHistory(1) },
      { key: "ArrowDown", run: () => this.browseHistory(-1) },
      { key: "Ctrl-c", run: () => this.interrupt() },
    ]);
    const extensions = [
      completing(this.python, suffix, () => this.parts.run.focus()),
      Prec.high(keys),
      editing(suffix, `${LANGUAGES[suffix].name} prompt`, { isPrompt: true }),
      EditorView.lineWrapping,
      EditorView.updateListener.of(({ docChanged }) => {
        if (docChanged) this.onTyping();
      }),
      placeholder(this.invitation ?? (suffix === "py" ? "help()" : "(help)")),
    ];
    this.editor.setState(EditorState.create({ doc: draft, extensions }));
    this.editor.dispatch({ selection: { anchor: this.editor.state.doc.length } });
  }

  private enter(): boolean {
    if (isWhole(this.draft, this.suffix)) return this.submit();
    insertNewlineAndIndent(this.editor);
    this.indented = this.editor.state.doc;
    return true;
  }

  /** Someone who indents a line by hand does not want our indentation as well. */
  private dropIndentation(): boolean {
    const { doc, selection } = this.editor.state;
    const { from, to, text } = doc.lineAt(selection.main.head);
    if (doc === this.indented && !text.trim()) this.editor.dispatch({ changes: { from, to } });
    return false;
  }

  private submit(): boolean {
    const code = this.draft.trimEnd();
    setText(this.editor, "");
    if (code) this.onSubmit(code);
    return true;
  }

  private interrupt(): boolean {
    if (this.editor.state.selection.main.empty) this.onInterrupt();
    return false;
  }

  /** Only from the first line going back, and from the last going forward. */
  private browseHistory(step: 1 | -1): boolean {
    const { doc, selection } = this.editor.state;
    const history = this.history();
    const back = this.recalled.back + step;
    const edge = step > 0 ? 1 : doc.lines;
    if (doc.lineAt(selection.main.head).number !== edge) return false;
    if (back < 0 || back > history.length) return false;
    if (!this.recalled.back) this.recalled.draft = this.draft;
    this.recalled.back = back;
    setText(this.editor, back ? history[history.length - back] : this.recalled.draft);
    return true;
  }
}
