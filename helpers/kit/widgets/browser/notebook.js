// The notebook round a live panel: its cell's metadata, and the stills that follow the widget.

const STATE = "chance_workbook";

// Each cell's name, as the kernel knows it, and its records. An editor that lets no widget reach the
// notebook has none, and there a panel's state lasts as long as the kernel.
function cellsOf(manager) {
  const lab = [...(manager.context?.model?.cells ?? [])].map((cell) => ({
    name: cell.id,
    read: () => cell.getMetadata(STATE),
    write: (records) => cell.setMetadata(STATE, records),
  }));
  const notebook = globalThis.Jupyter?.notebook;
  const classic = (notebook?.get_cells() ?? []).map((cell) => ({
    name: cell.get_text(),
    read: () => cell.metadata[STATE],
    write: (records) => {
      cell.metadata[STATE] = records;
      notebook.set_dirty(true);
    },
  }));
  return [...lab, ...classic];
}

const timeOf = (record) => (Number.isInteger(record?.at) ? record.at : 0);
const recordsOf = (cell) => (cell.read()?.constructor === Object ? cell.read() : {});

// A panel's record is in two places, the kernel and the cell. The newer replaces the older.
export class Records {
  constructor(manager, offer) {
    Object.assign(this, { manager, offer, offered: false });
  }

  hear({ cell: name, name: panel, record }) {
    // JupyterLab moves a cell by making it anew, and in Notebook 6 an edit changes its name.
    this.cell = cellsOf(this.manager).find((cell) => cell.name === name) ?? this.cell;
    if (!this.cell) return;
    const records = recordsOf(this.cell);
    const own = records[panel];
    if (timeOf(record) > timeOf(own)) this.cell.write({ ...records, [panel]: record });
    else if (own && !this.offered && (!record || timeOf(own) > timeOf(record))) this.offer(own);
    this.offered = true;
  }

  // This reaches the cells that have not been run, too.
  resetAll() {
    for (const cell of cellsOf(this.manager)) {
      const emptied = Object.entries(recordsOf(cell)).map(([panel, record]) => [
        panel,
        { at: timeOf(record) + 1 },
      ]);
      if (cell.read() !== undefined) cell.write(Object.fromEntries(emptied));
    }
  }
}

// Every editor wraps an output in boxes of its own, but puts a cell's outputs side by side. This
// finds the box that the stills come after, and gives it the class by which they are hidden.
export function hideStills(root) {
  const foreign = ".cw-live, textarea, [contenteditable]";
  for (let box = root; box; box = box.parentElement) {
    const next = [box.nextElementSibling, box.nextElementSibling?.nextElementSibling];
    const count = next.findIndex((each) => each?.querySelector(".cw-still")) + 1;
    if (count && !next.slice(0, count).some((each) => each.querySelector(foreign))) {
      box.classList.add(`cw-before-${count}`);
      return () => box.classList.remove(`cw-before-${count}`);
    }
  }
  return null;
}
