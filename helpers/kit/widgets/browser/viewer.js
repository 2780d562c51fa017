// The picture and its report, and the finished shots that are held for the sliders' stops.

import { element } from "./dom.js";

const MOST_HELD_BYTES = 96e6;

export class Viewer {
  constructor() {
    this.image = element("img", "cw-picture");
    this.report = element("div", "cw-report");
    this.held = new Map();
    this.bytes = 0;
  }

  forget() {
    this.held.clear();
    this.bytes = 0;
  }

  hold(key, shot) {
    if (this.held.has(key)) return;
    this.held.set(key, shot);
    this.bytes += shot.png?.byteLength ?? 0;
    for (const [oldest, { png }] of this.held) {
      if (this.bytes <= MOST_HELD_BYTES) break;
      this.held.delete(oldest);
      this.bytes -= png.byteLength;
    }
  }

  show(shot) {
    if (shot === this.shot) return;
    // The kernel escaped everything in the report that a person typed.
    if (shot.report !== this.shot?.report) this.report.innerHTML = shot.report;
    this.free();
    this.shot = shot;
    const [width, height] = shot.size;
    const src = shot.src ?? URL.createObjectURL(new Blob([shot.png], { type: "image/png" }));
    Object.assign(this.image, { src, alt: shot.alt, width, height });
  }

  free() {
    if (this.shot?.png) URL.revokeObjectURL(this.image.src);
  }
}
