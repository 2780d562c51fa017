// A panel in a notebook: the browser's half of the Screen widget in screen.py.

import { element } from "./dom.js";
import { keepKeyboard } from "./keyboard.js";
import { hideStills, Records } from "./notebook.js";
import { Panel } from "./panel.js";

const PIECE_BYTES = 4e6; // Jupyter's server drops a message of more than 10 MB in silence.

class Kernel {
  constructor(model) {
    this.model = model;
    this.tickets = new Set();
  }

  // Numbers come from the clock, so that they go on rising in a second view or a reloaded page.
  send(message, buffers = []) {
    this.number = Math.max(Date.now(), (this.number ?? 0) + 1, this.model.get("state").heard + 1);
    this.model.send({ ...message, number: this.number }, undefined, buffers);
    return this.number;
  }

  async inPieces(file, send) {
    const bytes = await file.arrayBuffer();
    for (let start = 0; start === 0 || start < bytes.byteLength; start += PIECE_BYTES) {
      const end = start + PIECE_BYTES;
      const piece = { name: file.name, first: start === 0, last: end >= bytes.byteLength };
      send(piece, bytes.slice(start, end));
    }
  }

  expect(ticket) {
    this.tickets.add(ticket);
  }

  // The link is put in the page, since some notebook editors ignore a click on a loose one.
  download({ ticket, name, type }, [content], parent) {
    if (!this.tickets.delete(ticket)) return;
    const href = URL.createObjectURL(new Blob([content], { type }));
    const link = parent.appendChild(element("a", "", { href, download: name, hidden: true }));
    link.click();
    setTimeout(() => {
      link.remove();
      URL.revokeObjectURL(href);
    }, 60_000);
  }
}

// After Shift+Enter the next cell is the active one. After Run All it is the last, far away.
function bringIntoView(panel) {
  const watcher = new ResizeObserver(() => {
    if (!(panel.front.offsetHeight && panel.viewer.shot)) return;
    watcher.disconnect();
    const cell = !panel.root.closest(".cw-fold") && panel.root.closest(".jp-Cell");
    if (cell && [cell, cell.nextElementSibling].some((each) => each?.matches(".jp-mod-active"))) {
      panel.front.scrollIntoView({ block: "nearest" });
    }
  });
  watcher.observe(panel.front);
  return watcher;
}

export function render(mount, model, el) {
  const kernel = new Kernel(model);
  let panel = new Panel(model.get("state"), kernel);
  let seen;
  let showStills;
  const hear = () => {
    const [state, shot] = [model.get("state"), model.get("shot")];
    if (state.emptied) return; // It is about to close.
    panel.hear(state, shot === seen || !shot.png ? null : shot, model.get("spare"));
    panel.root.classList.remove("cw-lost");
    seen = shot;
    showStills ??= hideStills(el);
  };
  const offer = (record) => panel.send({ do: "offer", record });
  const records = new Records(mount.widget_manager, offer);
  const save = () => records.hear(model.get("saved"));
  panel.resetAll.addEventListener("click", ({ detail }) => detail < 2 && records.resetAll());
  const lose = () => {
    panel.pause();
    panel.root.classList.add("cw-lost");
  };
  model.on("change:state change:shot change:spare", hear, kernel);
  model.on("change:saved", save, kernel);
  model.on("msg:custom", (file, buffers) => kernel.download(file, buffers, el), kernel);
  model.on("comm_live_update", lose, kernel);
  panel.root.classList.add("cw-live");
  keepKeyboard(panel.root);
  hear();
  save();
  const ontoggle = ({ target }) => target.open && panel?.front.scrollIntoView({ block: "nearest" });
  const fold = () =>
    element("details", "cw-fold", { ontoggle }, element("summary", "", {}, "Reveal"));
  (mount.get("covered") ? el.appendChild(fold()) : el).append(panel.root);
  // A panel that is in view goes before those that are only waiting their turn.
  const inView = new IntersectionObserver((entries) => {
    if (!entries.at(-1).isIntersecting) return;
    showStills ??= hideStills(el);
    if (!(panel.viewer.shot && showStills)) kernel.send({ do: "seen" });
  });
  const placed = new ResizeObserver(() => (showStills ??= hideStills(el)));
  for (const each of [inView, placed]) each.observe(el);
  let watchers = [inView, placed, bringIntoView(panel)];
  return () => {
    model.off(null, null, kernel);
    for (const each of watchers) each.disconnect();
    showStills?.();
    panel.kernel = null;
    panel.pause();
    panel.viewer.free();
    // Jupyter holds on to a closed view, and so to all that these functions can reach.
    panel.root.remove();
    panel = watchers = seen = showStills = null;
  };
}
