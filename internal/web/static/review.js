"use strict";

// Every action is a link, a button or a field. Its data-key reaches it from the keyboard.
document.addEventListener("keydown", (event) => {
  if (event.target.matches("input, textarea")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const target = [...document.querySelectorAll("[data-key]")].find((e) => e.dataset.key === event.key);
  if (!target) return;
  event.preventDefault();
  if (target.matches("input, textarea")) target.focus();
  else target.click();
});

const editor = document.getElementById("editor");
if (editor) {
  const markup = editor.elements.markup;
  const reading = document.getElementById("reading");
  const saved = [...reading.childNodes];
  const edited = () => markup.value !== markup.defaultValue;
  let pending;

  // The server sets the parse, and escapes the dictionary's text in it.
  async function preview() {
    pending?.abort();
    if (!edited()) return reading.replaceChildren(...saved);
    pending = new AbortController();
    try {
      const body = new URLSearchParams({ markup: markup.value });
      const response = await fetch("/preview", { method: "POST", body, signal: pending.signal });
      if (!response.ok) throw new Error(response.statusText);
      reading.innerHTML = await response.text();
    } catch (error) {
      if (error.name !== "AbortError") reading.textContent = "No preview: " + error.message;
    }
  }
  markup.addEventListener("input", preview);

  editor.addEventListener("keydown", (event) => {
    const command = event.ctrlKey || event.metaKey;
    if (event.key === "Enter" && event.target.id === "split") {
      event.preventDefault();
      event.target.nextElementSibling.click();
    } else if (event.key === "Enter" && (command || event.target.name === "reason")) {
      event.preventDefault();
      document.getElementById("save").click();
    } else if (command && event.target === markup && (event.key === "b" || event.key === "i")) {
      event.preventDefault();
      const selected = markup.value.slice(markup.selectionStart, markup.selectionEnd);
      markup.setRangeText(`<${event.key}>${selected}</${event.key}>`, markup.selectionStart, markup.selectionEnd, "select");
      preview();
    }
  });

  let saving = false;
  editor.addEventListener("submit", (event) => { saving = event.submitter?.id === "save"; });
  addEventListener("beforeunload", (event) => { if (edited() && !saving) event.preventDefault(); });
}
