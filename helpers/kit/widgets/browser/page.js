// An exported page. Its panels have no kernel, but a shot for every combination of their controls.

import { element } from "./dom.js";
import { Panel } from "./panel.js";

class PagePanel extends Panel {
  constructor({ name, faces, shots }) {
    super({ name, rows: [faces], downloads: [], heard: 0 });
    this.faces = faces;
    for (const shot of shots) this.viewer.hold(JSON.stringify(shot.key), shot);
    this.fixed = element("div", "cw-settings");
    this.root.querySelector(".cw-row").after(this.fixed);
    this.frame = element("div", "cw-frame");
    this.viewer.image.replaceWith(this.frame);
    this.frame.append(this.viewer.image);
    this.draw();
  }

  // The words of each control's value.
  get key() {
    const words = ({ kind, texts, index, value }, place) => {
      if (kind === "slider") return texts[this.parts[place].index ?? index];
      if (kind === "tick") return value ? "yes" : "no";
      return value;
    };
    return JSON.stringify(this.faces.map(words));
  }

  // What a kernel would have been told is simply so.
  send({ values = [] }) {
    for (const [place, value] of values) this.faces[place].value = value;
    return 0;
  }

  draw() {
    super.draw();
    const { fixed, least, refusal } = this.viewer.shot;
    this.fixed.textContent = fixed;
    this.viewer.image.style.minWidth = `${least}px`;
    this.frame.classList.toggle("cw-wide", least > 0);
    this.root.classList.toggle("cw-stale", Boolean(refusal));
    this.status.classList.toggle("cw-refusal", Boolean(refusal));
    if (refusal) this.status.textContent = refusal;
    fitTables(this.root);
  }
}

// A table that ran off the screen would show half a number at its edge, so its rows are stacked.
function fitTables(root) {
  for (const table of root.querySelectorAll("table")) {
    table.classList.remove("cw-stacked");
    const [head, ...rows] = table.rows;
    const plain = table.tHead && rows.every((row) => row.cells.length === head.cells.length);
    const room = table.parentElement.clientWidth;
    if (!plain || Math.max(table.scrollWidth, table.offsetWidth) <= room + 1) continue;
    for (const cell of rows.flatMap((row) => [...row.cells])) {
      cell.dataset.heading = head.cells[cell.cellIndex].textContent.trim();
    }
    table.classList.add("cw-stacked");
  }
}

for (const place of document.querySelectorAll(".cw-page[data-panel]")) {
  place.append(new PagePanel(JSON.parse(place.dataset.panel)).root);
  delete place.dataset.panel;
}
fitTables(document);
for (const event of ["resize", "toggle"]) addEventListener(event, () => fitTables(document), true);
