// A slider, with its value in a box beside it. It moves at once, and the kernel is told later.

import { button, draftBox, element, write } from "./dom.js";

const SWEEP_SECONDS = 8;

export class Slider {
  constructor({ tell, changed, live }, face) {
    this.changed = changed;
    this.dragging = this.playing = false;
    this.untold = false; // Whether it has moved or come to rest since the kernel last heard.
    this.range = element("input", "", { type: "range", min: 0, step: 1, ariaLabel: face.label });
    this.range.oninput = () => this.byHand(this.range.valueAsNumber);
    this.range.onkeydown = ({ key }) => {
      if (/^(Arrow|Page|Home|End)/.test(key)) this.pause(); // Even at the end, where nothing moves.
    };
    this.range.onpointerdown = () => {
      this.pause();
      this.dragging = true;
    };
    this.range.onpointerup = this.range.onpointercancel = this.range.onblur = () => this.letGo();
    this.range.onchange = () => this.letGo();
    this.readout = draftBox("input", (text) => {
      this.pause();
      tell(text);
    });
    Object.assign(this.readout.box, { readOnly: !live, tabIndex: live ? 0 : -1 });
    this.readout.box.ariaLabel = `${face.label}, as text`;
    this.input = element("span", "cw-slider", {}, this.range, this.readout.box);
    if (face.main) {
      this.toggle = button("", "cw-sweep", () => (this.playing ? this.pause() : this.play()));
      this.toggle.classList.toggle("cw-primary", face.frameSeconds !== null);
      this.input.append(this.toggle);
    }
  }

  get moving() {
    return this.dragging || this.playing;
  }

  show(face, settled) {
    this.face = face;
    this.range.max = face.count - 1;
    this.range.disabled = this.readout.box.disabled = face.disabled;
    const longest = Math.max(...(face.texts ?? [this.textAt(face.count - 1)]).map((t) => t.length));
    this.readout.box.style.width = `${longest + 2}ch`;
    if (this.place === undefined || (settled && !this.moving && !this.untold)) {
      this.stand(face.index, face.place, face.text);
    }
    if (this.toggle) {
      const verb = face.frameSeconds === null ? "Sweep" : "Play";
      write(this.toggle, this.playing ? "Pause" : verb);
    }
  }

  textAt(index) {
    const { texts, start } = this.face;
    return texts?.[index] ?? (start[0] + index * (start[1] - start[0])).toLocaleString("en-US");
  }

  stand(index, place = index, text = this.textAt(index)) {
    Object.assign(this, { index, place });
    this.range.value = index;
    this.range.setAttribute("aria-valuetext", text);
    this.readout.offer(text);
  }

  byHand(index) {
    this.pause();
    this.moveTo(index);
  }

  moveTo(index) {
    this.stand(index);
    this.untold = true;
    this.changed();
  }

  letGo() {
    if (!this.dragging) return;
    this.dragging = false;
    this.untold ||= this.toldMoving;
    this.changed();
  }

  play() {
    document.dispatchEvent(new Event("cw-play")); // One panel plays at a time.
    document.addEventListener("cw-play", this);
    this.playing = true;
    this.due = null;
    this.moveTo(this.face.frameSeconds === null ? 0 : this.index);
  }

  handleEvent() {
    this.pause();
  }

  pause() {
    if (!this.playing) return;
    document.removeEventListener("cw-play", this);
    clearTimeout(this.timer);
    this.playing = false;
    this.timer = null;
    this.untold = true;
    this.changed();
  }

  // The playback clock. It is wound when the picture for this stop is on screen, so none is skipped.
  arrived() {
    if (!this.playing || this.timer) return;
    const { count, frameSeconds } = this.face;
    if (frameSeconds === null && this.index === count - 1) return this.pause();
    const period = 1000 * (frameSeconds ?? Math.max(SWEEP_SECONDS / Math.max(count, 16), 0.08));
    const now = performance.now();
    // A movie's frames are timed from each other; a sweep rests on each picture for the full time.
    this.due = frameSeconds && this.due ? Math.max(this.due + period, now) : now + period;
    this.timer = setTimeout(() => {
      this.timer = null;
      this.moveTo((this.index + 1) % count);
    }, this.due - now);
  }
}
