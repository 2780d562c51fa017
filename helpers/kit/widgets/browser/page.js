// A panel in an exported page: one slider, with a shot for every stop and no kernel behind it.

import { element } from "./dom.js";
import { Panel } from "./panel.js";

for (const place of document.querySelectorAll(".cw-page[data-panel]")) {
  const { name, slider, settings, shots } = JSON.parse(place.dataset.panel);
  delete place.dataset.panel;
  const panel = new Panel({ name, rows: [[slider]], downloads: [], heard: 0 });
  for (const [index, shot] of shots.entries()) panel.viewer.hold(String(index), shot);
  panel.root.querySelector(".cw-row").append(element("div", "cw-settings", {}, settings));
  panel.draw();
  place.append(panel.root);
}
