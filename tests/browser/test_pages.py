"""Exported pages, opened from a file with no network, on a desktop and on a phone."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from helpers.kit.command import main
from helpers.kit.pages import Links, Runner, web_page
from helpers.kit.resources import NOTEBOOKS
from tests.kit.pages.notebooks import TOYS, panels_in, text, write

WIDTHS = pytest.mark.parametrize("width", [1280, 360], ids=["desktop", "phone"])
RED_AT_THE_CORNER = """async image => {
  await image.decode();
  const canvas = new OffscreenCanvas(1, 1).getContext("2d");
  canvas.drawImage(image, 0, 0);
  return canvas.getImageData(0, 0, 1, 1).data[0];
}"""
SCROLLS_SIDEWAYS = "document.documentElement.scrollWidth > document.documentElement.clientWidth"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    (folder / "starter.py").write_text("# To do")
    write(
        folder / "toys.ipynb",
        text("# Toys\n[Starter](starter.py)\n\n$$\\sqrt{\\frac{p(1-p)}{n}}$$"),
        TOYS,
        "shades()",
        "cover()\nshades('film', frame_seconds=0.05)",
        "cover()\nstill()",
        "print('wide ' * 80)",
    )
    assert main(["export", str(folder / "site"), str(folder / "toys.ipynb")]) == 0
    return folder / "site"


@contextmanager
def offline(lab, file, width=1280, **options):
    """The file in a window of its own. It may ask for nothing but pages, and no script may fail."""
    size, faults = {"width": width, "height": 720}, []
    with lab.page.context.browser.new_page(viewport=size, offline=True, **options) as page:
        page.on("pageerror", faults.append)
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        page.on("request", lambda it: it.is_navigation_request() or faults.append(it.url))
        page.goto(file.as_uri())
        yield page
    assert faults == []


def drag(page, panel, count):
    """Drag the handle from end to end without letting go, and yield the number of each stop."""
    slider = panel.get_by_role("slider")
    slider.scroll_into_view_if_needed()
    box, handle = slider.bounding_box(), 16
    for stop in range(count):
        across = handle / 2 + (box["width"] - handle) * stop / (count - 1)
        page.mouse.move(box["x"] + across, box["y"] + box["height"] / 2)
        if stop == 0:
            page.mouse.down()
        yield stop
    page.mouse.up()


@WIDTHS
@pytest.mark.parametrize("name", ["toys.html", "plots/toys/shades.html"])
def test_a_drag_shows_the_picture_and_report_of_each_stop(lab, site, name, width):
    with offline(lab, site / name, width) as page:
        panel = page.locator(".cw-panel-shades")
        for stop in drag(page, panel, 4):
            expect(panel.locator(".cw-report")).to_have_text(f"tea at {stop}")
            assert panel.locator("img").evaluate(RED_AT_THE_CORNER) == 50 * stop
        expect(panel.locator("input:not([readonly]), select, button:visible")).to_have_count(2)
        assert not page.evaluate(SCROLLS_SIDEWAYS)


def test_the_keyboard_moves_a_slider_lifts_the_covers_and_plays_a_movie(lab, site):
    with offline(lab, site / "toys.html") as page:
        film = page.locator(".cw-panel-film")
        expect(film).to_be_hidden()
        page.get_by_role("slider").press("ArrowRight")
        expect(page.locator(".cw-panel-shades img")).to_have_attribute("alt", "shade 2")
        for key in ["Tab", "Tab", "Tab", "Enter"]:  # Past Sweep and Reveal, to Reveal all.
            page.keyboard.press(key)
        expect(page.get_by_text("only jam")).to_be_visible()

        film.locator("img").evaluate(
            "image => new MutationObserver(() => (window.seen ??= []).push(image.alt))"
            ".observe(image, {attributeFilter: ['alt']})"
        )
        for key in ["Tab", "Tab", "Enter"]:
            page.keyboard.press(key)
        page.wait_for_function("window.seen?.length >= 5")
        assert page.evaluate("seen")[:5] == [f"shade {n}" for n in (2, 3, 0, 1, 2)]


def test_the_index_leads_to_a_page_with_its_formula_and_its_starter(lab, site):
    with offline(lab, site / "index.html", 360) as page:
        page.get_by_role("link", name="Toys").click()
        box = page.get_by_role("img", name=r"\sqrt{\frac{p").locator("path").bounding_box()
        assert 60 < box["width"] < 200
        assert 30 < box["height"] < 100
        with page.expect_download() as arrival:
            page.get_by_role("link", name="Starter").click()
        assert arrival.value.suggested_filename == "starter.py"
        assert arrival.value.path().read_text() == "# To do"


def test_where_scripts_are_off_as_in_a_mail_preview_a_panel_is_its_picture(lab, site):
    with offline(lab, site / "toys.html", java_script_enabled=False) as page:
        expect(page.get_by_role("img", name="shade 1")).to_be_visible()
        expect(page.get_by_role("slider")).to_have_count(0)


@pytest.mark.exhaustive
def test_lesson_1_is_small_enough_to_mail_and_its_sliders_work(lab, tmp_path):
    lesson = NOTEBOOKS / "01_poker_probabilities.ipynb"
    runner, file = Runner(lesson, None, 300), tmp_path / "lesson.html"
    runner.run()
    file.write_text(web_page(runner.nb, lesson.stem, Links(NOTEBOOKS, tmp_path, {})), "utf-8")
    assert file.stat().st_size <= 6_000_000
    data = next(each for each in panels_in(file) if each["name"] == "poker-convergence")
    sizes = data["slider"]["texts"]
    assert len({shot["src"] for shot in data["shots"]}) == len(sizes) > 10
    for width in (1280, 360):
        with offline(lab, file, width) as page:
            page.locator(".cw-reveal-all").evaluate_all("all => all.map(one => one.open = true)")
            panel = page.locator(".cw-panel-poker-convergence").first
            for stop in drag(page, panel, len(sizes)):
                expect(panel.locator(".cw-report")).to_contain_text(f"{sizes[stop]} hands")
                assert panel.locator("img").get_attribute("src") == data["shots"][stop]["src"]
            assert not page.evaluate(SCROLLS_SIDEWAYS)
