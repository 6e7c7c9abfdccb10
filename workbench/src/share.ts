// Code and a small page in a link's fragment, which a browser never sends to the host.

import { byId, notice } from "./dom";
import { isSuffix } from "./editor";
import type { Inspector, Source } from "./inspector";
import type { Repl } from "./repl";

const MAX_LENGTH = 16_000;

export function offerSharing(repl: Repl, inspector: Inspector) {
  const code = byId<HTMLTextAreaElement>("shared-code");
  const hasPage = byId<HTMLInputElement>("share-page");
  const link = byId<HTMLInputElement>("link");
  const update = () => {
    const { name: _, ...page } = inspector.source as Record<string, string>;
    const fields = { language: repl.suffix, code: code.value, ...(hasPage.checked ? page : {}) };
    const url = new URL(`#${new URLSearchParams(fields)}`, location.href).href;
    const fits = url.length <= MAX_LENGTH;
    link.value = fits ? url : "";
    byId<HTMLButtonElement>("copy-link").disabled = !fits;
    byId("link-note").textContent = fits
      ? ""
      : "That is too much for a link. Leave out the page, or some of the code.";
  };
  byId("share").onclick = () => {
    code.value = [...repl.inputs[repl.suffix], repl.draft].join("\n").trim();
    update();
    byId<HTMLDialogElement>("sharing").showModal();
  };
  code.oninput = hasPage.onchange = update;
  byId("copy-link").onclick = async () => {
    link.select();
    await navigator.clipboard?.writeText(link.value);
    byId("link-note").textContent = navigator.clipboard ? "Copied." : "Press Ctrl-C to copy it.";
  };
}

/** Open a link's page, and put its code at the prompt. Nothing is run. */
export function openShared(fields: URLSearchParams, repl: Repl, inspector: Inspector) {
  const kind = ["url", "markup", "data"].find((name) => fields.has(name));
  const language = fields.get("language");
  if (kind) inspector.open({ [kind]: fields.get(kind) } as Source);
  if (isSuffix(language)) repl.speak(language);
  if (fields.get("code")) {
    repl.offer(fields.get("code") ?? "");
    notice("This link has put code at the prompt. Nothing has been run: read it, then press Run.");
  }
}
