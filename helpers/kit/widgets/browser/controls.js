// Every control but the slider. Each maker is given tell(value), and returns its element and a
// function that shows the control's face. A face is "settled" if it includes the reader's own edits.

import { button, draftBox, element, write } from "./dom.js";

const PAUSE_MILLISECONDS = 400;

function menu({ tell }) {
  const list = element("select", "", { onchange: () => tell(list.value) });
  let options = "";
  const show = (face, settled) => {
    if (options !== JSON.stringify(face.options)) {
      options = JSON.stringify(face.options);
      list.replaceChildren(...face.options.map((text) => new Option(text, text)));
    }
    if (settled) list.value = face.value;
    list.disabled = face.disabled;
  };
  return { input: list, show };
}

function tick({ tell }) {
  const box = element("input", "", { type: "checkbox", onchange: () => tell(box.checked) });
  const show = (face, settled) => {
    if (settled) box.checked = face.value;
    box.disabled = face.disabled;
  };
  return { input: box, show };
}

function text({ tell }, { lines }) {
  const { box, offer, finish } = draftBox(lines > 1 ? "textarea" : "input", tell);
  if (lines > 1) {
    let pause;
    Object.assign(box, { rows: lines, wrap: "off" });
    box.addEventListener("input", () => {
      clearTimeout(pause);
      pause = setTimeout(finish, PAUSE_MILLISECONDS);
    });
  }
  const show = (face, settled) => {
    if (settled) offer(face.value);
    box.disabled = face.disabled;
  };
  return { input: box, show };
}

// The box empties here and now, so that the next move can be typed while the kernel thinks.
function entry({ tell }) {
  const box = element("input", "", { spellcheck: false, autocomplete: "off" });
  let last = "";
  box.onkeydown = (event) => {
    if (event.key === "ArrowUp" && !box.value) box.value = last;
    if (event.key !== "Enter" || event.isComposing || !box.value.trim()) return;
    [last, box.value] = [box.value, ""];
    tell([last]);
  };
  return { input: box, show: (face) => (box.disabled = face.disabled) };
}

function chips({ tell }, { names }) {
  const isOn = (chip) => chip.getAttribute("aria-pressed") === "true";
  const all = names.map((name) =>
    button(name, "", ({ target }) => {
      target.setAttribute("aria-pressed", !isOn(target));
      tell(names.filter((_, place) => isOn(all[place])));
    }),
  );
  const show = (face, settled) => {
    if (!settled) return;
    for (const chip of all)
      chip.setAttribute("aria-pressed", face.value.includes(chip.textContent));
  };
  return { root: element("div", "cw-chips", {}, ...all), show };
}

// A decision answers what is on screen. So it does not count as the second half of a double click,
// from a key that is held down, or while the last one has not been answered.
function push({ tell, unanswered }) {
  let now;
  const root = button("", "", (event) => {
    if (!now.disabled && !(now.decides && (event.detail > 1 || unanswered()))) tell([]);
  });
  root.onkeydown = (event) => {
    if (now.decides && event.repeat) event.preventDefault();
  };
  const show = (face) => {
    now = face;
    write(root, face.label);
    root.classList.toggle("cw-primary", face.primary);
    root.setAttribute("aria-disabled", face.disabled); // Truly disabled, it would drop the focus.
  };
  return { root, show };
}

function upload({ sendFile }) {
  const chooser = element("input", "", { type: "file", hidden: true });
  chooser.onchange = async () => {
    if (chooser.files.length) await sendFile(chooser.files[0]);
    chooser.value = "";
  };
  const choose = button("Choose…", "", () => chooser.click());
  return { input: element("span", "cw-upload", {}, choose, chooser), show: () => {} };
}

export const MAKERS = { menu, tick, text, entry, chips, button: push, upload };
