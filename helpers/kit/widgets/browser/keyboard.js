// Keeping the keyboard in a panel, until the reader takes it somewhere else.

let leaving = false; // Whether the last thing that she did could move the focus.
const noteKey = ({ key, shiftKey, ctrlKey, metaKey, altKey }) => {
  const command = ctrlKey || metaKey || altKey || (shiftKey && key === "Enter");
  leaving = key === "Tab" || key === "Escape" || (command && key !== "s");
};
addEventListener("keydown", noteKey, true);
addEventListener("pointerdown", () => (leaving = true), true);

// Jupyter takes single keys for commands, such as the arrows. It is left Save, and a few more
// outside a box.
function keepKey(event) {
  const saving = (event.ctrlKey || event.metaKey) && event.key === "s";
  const typing = event.target.matches("textarea, input:not([type])");
  const running = event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey);
  if (!(saving || event.key === "Escape" || (running && !typing))) event.stopPropagation();
}

// After Run All, JupyterLab focuses the active cell once it has drawn the last one, which may be
// many seconds later. The next Enter would then open that cell's code.
function keepFocus(event) {
  const taker = event.relatedTarget;
  const isControl = taker?.closest("input, textarea, select, button, a, [contenteditable], dialog");
  if (leaving || !taker || isControl) return;
  event.stopPropagation(); // A box would take it that she had finished typing.
  queueMicrotask(() => event.target.focus({ preventScroll: true }));
}

export function keepKeyboard(root) {
  root.addEventListener("keydown", keepKey);
  root.addEventListener("blur", keepFocus, true);
  root.addEventListener("focusin", () => (leaving = false));
  root.addEventListener("click", () => (leaving &&= !root.contains(document.activeElement)));
}
