// Making and changing elements. Text is always set as text, never as HTML.

export function element(tag, className = "", properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.className = className;
  made.append(...children);
  return made;
}

export function button(text, className, onclick) {
  return element("button", className, { type: "button", onclick }, text);
}

// Writing the same text again would lose a selection, and make a screen reader repeat it.
export function write(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

// A box that keeps what is being typed, whatever the kernel says meanwhile.
export function draftBox(tag, commit) {
  const box = element(tag, "", { spellcheck: false, autocomplete: "off" });
  let typing = false;
  const finish = () => {
    if (!typing) return;
    typing = false;
    commit(box.value);
  };
  box.addEventListener("input", () => (typing = true));
  box.addEventListener("blur", finish);
  box.addEventListener("keydown", (event) => {
    const saving = (event.ctrlKey || event.metaKey) && event.key === "s";
    if (saving || (tag === "input" && event.key === "Enter" && !event.isComposing)) finish();
  });
  const offer = (text) => {
    if (!typing && box.value !== text) box.value = text;
  };
  return { box, offer, finish };
}
