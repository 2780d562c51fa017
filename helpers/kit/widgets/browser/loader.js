// anywidget loads its code again for every widget, and a browser never frees a module. So this is
// all that it loads. The panel's own code comes with the Screen, and a page imports it just once.

async function render({ model: mount, el }) {
  const model = await mount.widget_manager.get_model(mount.get("screen").replace("IPY_MODEL_", ""));
  if (model.get("state").emptied) return;
  const code = () => new Blob([model.get("code")], { type: "text/javascript" });
  globalThis.chanceWorkbookVERSION ??= import(URL.createObjectURL(code()));
  return (await globalThis.chanceWorkbookVERSION).render(mount, model, el);
}

export default { render };
