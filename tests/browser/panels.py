"""Working a panel with the mouse and keyboard, in a notebook or in an exported page."""

from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

PATIENCE = 120_000  # milliseconds; generous, because nothing here measures speed
THUMB = 16  # The width of a slider's handle, in pixels.
expect.set_options(timeout=60_000)

PICTURE_BYTES = """async image => {
  const reader = new FileReader();
  reader.readAsDataURL(await (await fetch(image.src)).blob());
  await new Promise(done => reader.onload = done);
  return reader.result.split(",")[1];
}"""


class PanelOnPage:
    """One panel. Controls are found by their labels, and no step waits for the kernel."""

    def __init__(self, page, name):
        self.page = page
        self.root = page.locator(f".cw-panel-{name}").first
        self.image = self.root.locator(".cw-picture")
        self.status = self.root.locator(".cw-status")
        self.report = self.root.locator(".cw-report")
        self.root.evaluate("panel => panel.scrollIntoView({block: 'start'})")
        expect(self.image).to_be_visible()
        self.root.evaluate("panel => panel.scrollIntoView({block: 'start'})")

    def place(self):
        """Where the picture is within the panel, and its size, however the page is scrolled."""
        return self.image.evaluate("i => [i.offsetLeft, i.offsetTop, i.width, i.height]")

    def png(self):
        """The picture on show, in base 64."""
        return self.image.evaluate(PICTURE_BYTES)

    def field(self, label):
        return self.root.locator(f'.cw-field:has(> .cw-label:text-is("{label}"))')

    def box(self, label):
        """A field's text box, which for a slider is the one beside it."""
        return self.field(label).locator("input:not([type]), textarea")

    def slider(self, label):
        return self.field(label).locator("[type=range]")

    def button(self, text):
        return self.root.locator(f'button:text-is("{text}"):visible')

    def click(self, text):
        self.button(text).click()

    def choose(self, label, option):
        self.field(label).locator("select").select_option(value=option)

    def tick(self, label):
        self.field(label).click()

    def type(self, label, text):
        box = self.box(label)
        box.fill(text)
        box.press("Enter" if box.evaluate("box => box.tagName") == "INPUT" else "Tab")

    def type_moves(self, label, *moves):
        """Type each move and Enter, at 40 ms a key."""
        self.box(label).press_sequentially("".join(f"{move}\n" for move in moves), delay=40)

    @contextmanager
    def holding(self, label):
        """Hold a slider's handle. The block is given a function that moves it to a fraction."""
        slider = self.slider(label)
        slider.scroll_into_view_if_needed()
        track = slider.bounding_box()

        def move(fraction, steps=1):
            x = track["x"] + THUMB / 2 + fraction * (track["width"] - THUMB)
            self.page.mouse.move(x, track["y"] + track["height"] / 2, steps=steps)

        move(slider.evaluate("slider => slider.value / slider.max"))
        self.page.mouse.down()
        yield move
        self.page.mouse.up()

    def drag(self, label, fraction):
        """Drag a slider's handle to a fraction of its track, and let go."""
        with self.holding(label) as move:
            move(fraction, steps=4)

    @contextmanager
    def redraws(self):
        """Wait, after the block, until the picture has changed."""
        before = self.image.get_attribute("src")
        yield
        expect(self.image).not_to_have_attribute("src", before)

    def wait_until_idle(self):
        expect(self.root).to_have_attribute("aria-busy", "false", timeout=PATIENCE)

    def upload(self, file):
        with self.page.expect_file_chooser() as dialogue:
            self.root.locator(".cw-upload button").click()
        dialogue.value.set_files(file)

    def download(self, text):
        """Press a download button, and return the file's name and content."""
        with self.page.expect_download(timeout=PATIENCE) as pending:
            self.click(text)
        return pending.value.suggested_filename, Path(pending.value.path()).read_bytes()
