"""Exported pages, opened from a file with no network, on a desktop and on a phone."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from helpers import explore
from helpers.kit.command import main
from helpers.kit.pages import Links, Runner, web_page
from helpers.kit.resources import NOTEBOOKS
from helpers.kit.widgets import pages
from tests.kit.pages.notebooks import TOYS, panels_in, shot_of, tagged, text, write

pytestmark = pytest.mark.exhaustive

WIDTHS = pytest.mark.parametrize("width", [1280, 390], ids=["desktop", "phone"])
RED_AT_THE_CORNER = """async image => {
  await image.decode();
  const canvas = new OffscreenCanvas(1, 1).getContext("2d");
  canvas.drawImage(image, 0, 0);
  return canvas.getImageData(0, 0, 1, 1).data[0];
}"""
SCROLLS_SIDEWAYS = "document.documentElement.scrollWidth > document.documentElement.clientWidth"
CUT_CELLS = """() => [...document.querySelectorAll("td")].filter(cell => {
  const words = new Range(), frame = cell.closest("table").parentElement.getBoundingClientRect();
  words.selectNodeContents(cell);
  const lines = new Set([...words.getClientRects()].map(box => Math.round(box.top)));
  const broken = lines.size > cell.textContent.trim().split(/\\s+/).length;
  const clipped = words.getBoundingClientRect().right > frame.right + 1;
  return cell.checkVisibility() && (broken || clipped);
}).map(cell => cell.textContent)"""
TRIALS = """
import random
from helpers import explore

def wins_car(switch):
    return (random.randrange(3) == 0) != switch

def matching_cards(deuces_wild):
    hand = random.sample([*range(2, 15)] * 4, 5)
    wild = hand.count(2) * deuces_wild
    most = max(hand.count(rank) for rank in range(2 + deuces_wild, 15))
    return f"{most + wild} of a kind"

def shared_birthday(people=23):
    return len({random.randrange(365) for _ in range(people)}) < people
"""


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
    write(
        folder / "trials.ipynb",
        TRIALS,
        text("1. Tick **switch**.\n2. Change the **Seed**."),
        tagged("explore(wins_car, switch=False)", "page:switch", "page:n=100"),
        tagged("explore(matching_cards, deuces_wild=False)", "page:deuces_wild", "page:n=1000"),
        tagged("explore(shared_birthday, people=(2, 60))", "page:people=2|60", "page:n=1000"),
        "from helpers import poker; poker.simulate(10**6, seed=1)",
        text(
            "| Hand | Ways | Of | Chance |\n|-|-|-|-|\n| Other | 1,303,560 | 2,598,960 | 0.501570 |"
        ),
    )
    assert main(["export", str(folder / "site"), str(folder)]) == 0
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


def shows(panel, name, **settings):
    """Check that the picture is the one that the notebook's own panel has for these settings."""
    exec(TRIALS, trials := {"__name__": "trials"})
    ranges = {"people": (2, 60)} if "people" in settings else {}
    live = explore(trials[name], **{k: v for k, v in settings.items() if k != "n"} | ranges)
    live.set(**settings)
    live.worker.finish("view")  # Playwright has an event loop, so slow work would be left to that.
    expect(panel.locator("img")).to_have_attribute("src", pages.embedded(live.shown)["src"])
    assert panel.locator("img").bounding_box()["width"] <= 390
    return panel.locator(".cw-report")


def test_on_a_phone_monty_hall_switches_deuces_go_wild_and_the_birthday_slider_moves(lab, site):
    with offline(lab, site / "trials.html", 390, has_touch=True, is_mobile=True) as page:
        monty, deuces, birthday = page.locator(".cw-panel").all()
        expect(shows(monty, "wins_car", switch=False)).to_contain_text("0.3")
        monty.get_by_label("switch").tap()
        expect(shows(monty, "wins_car", switch=True)).to_contain_text("0.6")
        monty.get_by_role("slider").press("Home")
        shows(monty, "wins_car", switch=True, n=100)
        expect(monty).to_contain_text("Fixed on this page: Seed: 1")
        expect(page.locator("li:has(.needs-notebook)")).to_contain_text(["Change the Seed"])

        deuces.get_by_label("deuces_wild").tap()
        expect(shows(deuces, "matching_cards", deuces_wild=True)).to_contain_text("wild=True")
        for stop in drag(page, birthday, 3):
            shows(birthday, "shared_birthday", people=[2, 23, 60][stop])
        assert not page.evaluate(SCROLLS_SIDEWAYS)


def test_on_a_phone_no_table_cuts_a_number_and_a_wide_screen_keeps_the_columns(lab, site):
    with offline(lab, site / "trials.html", 390) as page:
        expect(page.locator(".cw-stacked").last).to_contain_text("Royal flush")
        assert page.evaluate(CUT_CELLS) == []
        page.set_viewport_size({"width": 1280, "height": 720})
        expect(page.locator(".cw-stacked")).to_have_count(0)


def test_the_keyboard_moves_a_slider_lifts_the_covers_and_plays_a_movie(lab, site):
    with offline(lab, site / "toys.html") as page:
        film = page.locator(".cw-panel-film")
        expect(film).to_be_hidden()
        page.get_by_role("slider").press("ArrowRight")
        expect(page.locator(".cw-panel-shades img")).to_have_attribute("alt", "shade 2")
        for key in ["Tab", "Tab", "Enter"]:  # Past Sweep, to Reveal all.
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
        box = page.get_by_role("img", name=r"\sqrt{\frac{p").bounding_box()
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
    assert runner.run() == ""
    file.write_text(web_page(runner.nb, lesson.stem, Links(NOTEBOOKS, tmp_path, {})), "utf-8")
    assert file.stat().st_size <= 8_000_000
    data = next(each for each in panels_in(file) if each["name"] == "poker-convergence")
    sizes, others = data["faces"][0]["texts"], data["shots"][0]["key"][1:]
    assert len({shot["src"] for shot in data["shots"]}) == len(data["shots"]) > len(sizes) > 3
    for width in (1280, 390):
        with offline(lab, file, width) as page:
            page.locator(".cw-reveal-all").evaluate_all("all => all.map(one => one.open = true)")
            panel = page.locator(".cw-panel-poker-convergence").first
            for stop in drag(page, panel, len(sizes)):
                expect(panel.locator(".cw-report")).to_contain_text(f"{sizes[stop]} hands")
                assert (
                    panel.locator("img").get_attribute("src")
                    == shot_of(data, sizes[stop], *others)["src"]
                )
                assert page.evaluate(CUT_CELLS) == []
            assert not page.evaluate(SCROLLS_SIDEWAYS)
