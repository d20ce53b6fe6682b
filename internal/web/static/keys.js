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
  else if (!event.repeat || target.matches("a")) target.click(); // a key that is held saves once
});

// The second click of a double click may land on the next page, on another entry's button.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")) event.preventDefault();
}, true);

// A form that is answered by a notice has been saved, so Back needn't bring its draft again.
if (document.getElementById("notice") && sessionStorage.getItem("sent")) sessionStorage.setItem("saved " + sessionStorage.getItem("sent"), "yes");
sessionStorage.removeItem("sent");
