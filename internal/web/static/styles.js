// toggleStyle sets a style on the selection of a box of markup, or clears it if all of that has it.
export function toggleStyle(box, name) {
  const markup = box.value;
  const tags = new RegExp(`<(/?)${name}>`, "gi");
  const isOpenAfter = (text) => [...text.matchAll(tags)].at(-1)?.[1] === "";

  // The selection takes in any tag that it cuts, and this style's tags next to it.
  let { selectionStart: from, selectionEnd: to } = box;
  for (const tag of markup.matchAll(/<\/?[\p{L}\p{N}_]+>/gu)) {
    const end = tag.index + tag[0].length;
    if (tag.index < from && from < end) from = tag.index;
    if (tag.index < to && to < end) to = end;
  }
  const selected = markup.slice(from, to);
  const [, lead, text, trail] = selected.replace(tags, "").match(/^(\s*)(.*?)(\s*)$/s);
  let isOpen = isOpenAfter(markup.slice(0, from));
  let isAllSet = text !== "" || isOpen;
  for (const piece of selected.split(/(<[^<>]*>)/)) {
    if (piece.match(tags)) isOpen = piece[1] !== "/";
    else if (!/^(<[^<>]*>|\s*)$/.test(piece)) isAllSet &&= isOpen;
  }
  from -= markup.slice(0, from).match(new RegExp(`(</?${name}>)*$`, "i"))[0].length;
  to += markup.slice(to).match(new RegExp(`^(</?${name}>)*`, "i"))[0].length;

  const wanted = !isAllSet;
  const between = (was, is) => (was === is ? "" : is ? `<${name}>` : `</${name}>`);
  const before = lead + between(isOpenAfter(markup.slice(0, from)), wanted);
  const after = between(wanted, isOpenAfter(markup.slice(0, to))) + trail;

  // Unlike setRangeText, these go into the box's own history, so Ctrl+Z takes them back.
  box.setSelectionRange(from, to);
  const written = before + text + after;
  if (written !== "" || from < to) document.execCommand(written === "" ? "delete" : "insertText", false, written);
  box.setSelectionRange(from + before.length, from + before.length + text.length);
}
