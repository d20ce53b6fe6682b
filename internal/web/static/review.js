import { toggleStyle } from "./styles.js";

const editor = document.getElementById("editor");
const { markup, base, cursor } = editor.elements;
const reading = document.getElementById("reading");
const saved = { base: base.value, spot: editor.elements.spot.value, nodes: [...reading.childNodes] };
const isEdited = () => markup.value !== base.value;

// A draft is kept with the text that it was typed over. Were the browser to restore the box alone,
// Back would pair it with the entry as it is now, and a save would erase what has been saved meanwhile.
const drafted = ["id", "spot", "base", "markup", "reason", "once"];

function keepDraft() {
  const draft = Object.fromEntries(drafted.map((name) => [name, editor.elements[name].value]));
  // The spot leads Back to this entry, whatever its id is by then.
  const address = new URL(location);
  if (address.pathname === "/review") for (const name of ["id", "spot"]) address.searchParams.set(name, draft[name]);
  try {
    history.replaceState(isEdited() ? draft : null, "", address);
  } catch {
    // Some browsers limit how often that may be done. The next key or the save does it again.
  }
}

function restoreDraft() {
  const draft = history.state;
  if (!draft || draft.markup === base.value || sessionStorage.getItem("saved " + draft.once)) return;
  for (const name of drafted) if (name !== "once") editor.elements[name].value = draft[name];
}

let pending;

// The server sets the parse, and escapes the dictionary's text in it.
async function preview() {
  pending?.abort();
  if (!isEdited() && base.value === saved.base && editor.elements.spot.value === saved.spot) return reading.replaceChildren(...saved.nodes);
  pending = new AbortController();
  try {
    const response = await fetch("/preview", { method: "POST", body: new URLSearchParams(new FormData(editor)), signal: pending.signal });
    if (!response.ok) throw new Error(response.statusText);
    reading.innerHTML = await response.text();
  } catch (error) {
    if (error.name !== "AbortError") reading.textContent = "No preview: " + error.message;
  }
}

editor.addEventListener("input", () => {
  keepDraft();
  preview();
});

editor.addEventListener("keydown", (event) => {
  const command = event.ctrlKey || event.metaKey;
  const key = event.key.toLowerCase();
  if (key === "enter" && !event.isComposing && (command || event.target.name === "reason")) {
    event.preventDefault();
    if (!event.repeat) document.getElementById(event.shiftKey ? "split" : "save").click();
  } else if (command && !event.altKey && !event.shiftKey && event.target === markup && (key === "b" || key === "i")) {
    event.preventDefault();
    toggleStyle(markup, key);
  }
});

let isSaving = false;
editor.addEventListener("submit", () => {
  isSaving = true;
  cursor.value = [...markup.value.slice(0, markup.selectionStart)].length;
  keepDraft();
  sessionStorage.setItem("sent", editor.elements.once.value);
});
addEventListener("pageshow", () => { isSaving = false; });
addEventListener("beforeunload", (event) => { if (isEdited() && !isSaving) event.preventDefault(); });

restoreDraft();
const offset = [...markup.value].slice(0, Number(cursor.value)).join("").length;
markup.setSelectionRange(offset, offset);
preview();
