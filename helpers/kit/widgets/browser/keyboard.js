// Keeping the keyboard in a panel, until the reader takes it somewhere else.

const SAVE_WAITS_MILLISECONDS = 3000;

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
  if (saving && event.currentTarget.ariaBusy === "true") saveLater(event, event.currentTarget);
  if (!(saving || event.key === "Escape" || (running && !typing))) event.stopPropagation();
}

// What she has just typed is in the notebook only when the kernel has answered, so Save waits a little.
async function saveLater(event, root) {
  const again = new KeyboardEvent("keydown", event);
  event.preventDefault();
  event.stopPropagation();
  const end = performance.now() + SAVE_WAITS_MILLISECONDS;
  do await new Promise((done) => setTimeout(done, 100));
  while (root.ariaBusy === "true" && performance.now() < end);
  (root.parentElement ?? document.body).dispatchEvent(again);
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
