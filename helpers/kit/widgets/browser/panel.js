// A panel in the browser: its controls, status line and picture. It answers from the shots that it
// holds where it can, and otherwise asks the kernel, if there is one.

import { MAKERS } from "./controls.js";
import { button, element, write } from "./dom.js";
import { Slider } from "./slider.js";
import { Viewer } from "./viewer.js";

const READING_MILLISECONDS = 4000;
const AFTER_RESET = "Reset. You can also reset every game, setting and word list in this notebook.";

function notice(className, ...buttons) {
  const words = element("span", "", { role: "alert" });
  return element("div", `cw-notice ${className}`, {}, words, ...buttons);
}

export class Panel {
  // live.js has the kernel. An exported page has none.
  constructor(state, kernel = null) {
    Object.assign(this, { state, kernel, viewer: new Viewer(), parts: [], sliders: [] });
    this.sent = this.changedAt = this.decidedAt = 0;
    this.rejections = [];
    const rows = state.rows.map((faces) =>
      element("div", "cw-row", {}, ...faces.map(this.add, this)),
    );
    this.status = element("div", "cw-status", { role: "status" });
    this.progress = element("progress", "", { max: 1 });
    this.stop = button("Stop", "", () => {
      this.pause();
      this.send({ do: "stop" });
    });
    this.downloads = element("span", "cw-downloads");
    const ask = (what) => (event) => {
      if (event.detail > 1) return;
      if (what !== "update") this.pause();
      this.changedAt = this.send({ do: what });
      this.draw();
    };
    const reset = button("Reset", "cw-reset", ask("reset"));
    Object.assign(reset, { hidden: !kernel, title: "Go back to the cell's keywords" });
    const tools = [this.progress, this.stop, reset, this.downloads];
    const bar = element("div", "cw-bar", {}, this.status, ...tools);
    this.undo = button("Undo reset", "", ask("undo"));
    this.resetAll = button("Reset all panels", "", ask("reset all"));
    this.notices = {
      outOfDate: notice("cw-outdated", button("Update", "cw-primary", ask("update"))),
      trouble: notice(""),
      reset: notice("", this.undo, this.resetAll),
    };
    const notices = Object.values(this.notices);
    this.front = element("div", "cw-front", {}, ...rows, bar, ...notices, this.viewer.image);
    const classes = `cw-panel cw-panel-${state.name} tex2jax_ignore mathjax_ignore`;
    this.root = element("div", classes, {}, this.front, this.viewer.report);
  }

  add(face) {
    const place = this.parts.length;
    const wires = {
      live: this.kernel !== null,
      changed: () => this.draw(),
      unanswered: () => this.state.heard < this.decidedAt,
      tell: (value) => {
        const now = performance.now();
        this.rejections = this.rejections.filter(({ at }) => now < at + READING_MILLISECONDS);
        part.toldAt = this.changedAt = this.send({ do: "set", values: [[place, value]] });
        if (face.decides) this.decidedAt = part.toldAt;
        this.draw();
      },
      sendFile: (file) =>
        this.kernel.inPieces(file, (piece, bytes) => {
          this.changedAt = this.send({ do: "upload", part: place, ...piece }, [bytes]);
          this.draw();
        }),
    };
    const part = face.kind === "slider" ? new Slider(wires, face) : MAKERS[face.kind](wires, face);
    if (part.input) {
      const plain = ["slider", "upload"].includes(face.kind); // A label would pass clicks on.
      const label = element("span", "cw-label", {}, face.label);
      part.root = element(
        plain ? "div" : "label",
        `cw-field cw-is-${face.kind}`,
        {},
        label,
        part.input,
      );
      if (face.placeholder) part.input.placeholder = face.placeholder;
      if (face.width) part.root.style.width = `${face.width + (face.main ? 70 : 0)}px`;
    }
    Object.assign(part, { toldAt: 0, slot: place });
    this.parts.push(part);
    if (face.kind === "slider") this.sliders.push(part);
    return part.root;
  }

  get key() {
    return this.sliders.map((slider) => slider.place).join("|");
  }

  pause() {
    for (const slider of this.sliders) slider.pause();
  }

  // Messages keep their order, so the sliders are brought up to date before anything else is said.
  send(message, buffers) {
    this.tellSliders();
    this.sent = this.kernel.send(message, buffers);
    return this.sent;
  }

  tellSliders() {
    const untold = this.sliders.filter((slider) => slider.untold);
    if (!untold.length) return;
    const moving = this.sliders.some((slider) => slider.moving);
    const values = untold
      .filter(({ place }) => Number.isInteger(place))
      .map((s) => [s.slot, s.index]);
    this.sent = this.kernel.send({ do: "set", values, moving });
    for (const slider of untold) {
      Object.assign(slider, { untold: false, toldAt: this.sent, toldMoving: moving });
    }
  }

  // Take the kernel's new state, and any shot that came with it.
  hear(state, shot, spare) {
    if (state.epoch !== this.state.epoch) this.viewer.forget();
    const halted = state.halts !== this.state.halts || (state.refused && state.key === this.key);
    if (state.rejection && state.heard !== this.state.heard) {
      this.rejections.push({ text: state.rejection, at: performance.now() });
    }
    if (state.reset) this.rejections = [];
    this.state = state;
    for (const each of [shot, spare]) {
      if (each?.epoch === state.epoch && each.key !== null) this.viewer.hold(each.key, each);
    }
    if (halted) this.pause();
    this.draw(shot);
  }

  draw(arrival) {
    const { state, viewer } = this;
    const focused = document.activeElement;
    state.rows.flat().forEach((face, place) => {
      const part = this.parts[place];
      part.show(face, state.heard >= part.toldAt);
      part.root.hidden = face.hidden;
      part.root.title = face.tooltip;
      part.root.classList.toggle("cw-refused", place === state.blamed);
    });
    this.keepFocus(focused);
    this.drawNotices();
    this.drawDownloads();

    const held = viewer.held.get(this.key);
    if (held ?? arrival) viewer.show(held ?? arrival);
    // One position at a time is on its way, so the kernel only ever works on the newest.
    const moving = this.sliders.some((slider) => slider.moving);
    const needless = held && moving && state.work?.job !== "view";
    if (this.kernel && state.heard >= this.sent && !needless) this.tellSliders();
    this.drawStatus(held);
    if (held) for (const slider of this.sliders) slider.arrived();
  }

  drawNotices() {
    const { outOfDate, trouble, reset } = this.state;
    const texts = {
      outOfDate: outOfDate && `Out of date. ${outOfDate}`,
      trouble,
      reset: reset && AFTER_RESET,
    };
    for (const [name, band] of Object.entries(this.notices)) {
      write(band.firstChild, texts[name] || "");
      band.hidden = !texts[name];
    }
    this.undo.hidden = !reset?.undo;
  }

  // What can be saved depends on the picture, which may come later.
  drawDownloads() {
    const kinds = this.state.downloads;
    if (this.downloads.textContent === kinds.join("").toUpperCase()) return;
    const buttons = kinds.map((kind) =>
      button(kind.toUpperCase(), "cw-download", (event) => {
        if (event.detail < 2) this.kernel.expect(this.send({ do: "download", kind }));
      }),
    );
    for (const each of buttons) each.title = `Download as ${each.textContent}`;
    this.downloads.replaceChildren(...buttons);
  }

  drawStatus(held) {
    const { state } = this;
    const current = state.key === this.key;
    const behind = state.heard < this.changedAt || !(current || held);
    const work = current || behind || state.work?.job === "file" ? state.work : null;
    const refused = current && state.refused && !behind;
    const moviePlays = this.sliders.some((slider) => slider.playing && slider.face.frameSeconds);
    let text = current ? state.message : held?.note;
    if (!refused && work) text = work.fraction || this.viewer.shot ? work.label : "Working…";
    else if (behind) text = moviePlays ? "Drawing each frame for the first time…" : "Working…";
    // In a quick run of moves, one that did not count stays in view beside the answers to the next.
    const missed = this.rejections.filter((each) => !text?.includes(each.text)).slice(-2);
    const earlier = missed.map((each) => ` Earlier: ${each.text}`).join("");
    if (this.status.textContent !== (text ?? "") + earlier) {
      this.status.replaceChildren(text ?? "");
      if (earlier) this.status.append(element("span", "cw-rejected", {}, earlier));
    }
    this.root.classList.toggle("cw-blank", !this.viewer.shot);
    this.status.classList.toggle("cw-refusal", refused);
    this.root.classList.toggle("cw-stale", refused && state.stale);
    this.root.setAttribute("aria-busy", behind || Boolean(work));
    this.progress.hidden = this.stop.hidden = !work;
    this.progress.value = work?.fraction ?? 0;
  }

  // When Deal gives way to Play, the keyboard follows.
  keepFocus(focused) {
    const usable = ':not([aria-disabled="true"], [hidden])';
    if (this.root.contains(focused) && focused.matches(`.cw-row > button:not(${usable})`)) {
      const first = (kind) => this.root.querySelector(`.cw-row > ${kind}${usable}`);
      (first(".cw-primary") ?? first("button"))?.focus({ preventScroll: true });
    }
  }
}
