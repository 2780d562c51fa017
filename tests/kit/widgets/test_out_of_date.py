"""A panel shows one experiment, says when the notebook has moved on, and updates on request."""

import random
from io import BytesIO
from itertools import product

import pandas as pd
import pytest

from helpers import explore
from helpers.kit.trials.originals import Originals
from tests.kit.trials.cells import notebook
from tests.support import download


def estimate(panel):
    return pd.read_csv(BytesIO(download(panel, "csv")[1]))["estimate"].iloc[-1]


# The code of a notebook, in which p() gives 0.1, and the later cell that makes it give 0.9.
EDITS = {
    "attribute": ("class C: pass;;x = C();;x.v = 0.1;;p = lambda: x.v", "x.v = 0.9"),
    "class": ("class B: v = 0.1;;class C(B): pass;;p = lambda: C().v", "B.v = 0.9"),
    "slot": ("class C: __slots__ = ['v'];;x = C();;x.v = 0.1;;p = lambda: x.v", "x.v = 0.9"),
    "in a method": ("v = 0.1;;class C:;; def p(self): return v;;p = C().p", "v = 0.9"),
    "in a property": ("v = 0.1;;class C: q = property(lambda s: v);;p = lambda: C().q", "v = 0.9"),
    "in a class method": ("v = 0.1;;class C: q = classmethod(lambda c: v);;p = C.q", "v = 0.9"),
    "namespace": ("x = types.SimpleNamespace(v=0.1);;p = lambda: x.v", "x.v = 0.9"),
    "array": ("x = np.array([0.1]);;p = lambda: x[0]", "x[0] = 0.9"),
    "series": ("x = pd.Series({'v': 0.1});;p = lambda: x.v", "x['v'] = 0.9"),
    "nested": ("x = {'a': ([0.1],)};;p = lambda: x['a'][0][0]", "x['a'][0][0] = 0.9"),
    "swapped": ("x = {1: 0.1, 2: 0.9};;p = lambda: x[1]", "x[1], x[2] = x[2], x[1]"),
    "reordered": ("x = [0.1, 0.9];;p = lambda: x[0]", "x.reverse()"),
    "default": ("x = [0.1];;p = lambda y=x: y[0]", "x[0] = 0.9"),
    "closure": ("x = [0.1];;p = (lambda y: lambda: y[0])(x)", "x[0] = 0.9"),
    "partial": ("x = [0.1];;p = functools.partial(sum, x)", "x[0] = 0.9"),
    "helper": ("p = lambda: q();;q = lambda: 0.1", "q = lambda: 0.9"),
    "wrapped": ("v = 0.1;;p = functools.lru_cache(0)(lambda: v)", "v = 0.9"),
}
WAYS = {
    "named": lambda home: Originals({"trial": eval("lambda: p()", home)}),
    "a setting": lambda home: Originals({"trial": lambda chance: chance()}, {"chance": home["p"]}),
    "on a menu": lambda home: Originals(
        {"trial": lambda chance: chance()}, {}, {"chance": [home["p"]]}
    ),
    "an object": lambda home: Originals(
        {"trial": eval("type('T', (), {'__call__': lambda _: p()})()", home)}
    ),
}


@pytest.mark.parametrize(
    ("edit", "way"), sorted({*product(EDITS, ["named"]), *product(["attribute"], WAYS)})
)
def test_an_edit_is_noticed_and_reaches_the_trial_only_on_renewal(edit, way):
    code, change = EDITS[edit]
    home = notebook(code)
    originals = WAYS[way](home)

    def chance():
        recipe = originals.recipe(**({"chance": home["p"]} if way == "on a menu" else {}))
        return recipe.bind(recipe.copy.things)()

    assert (chance(), originals.outdated()) == (0.1, "")
    notebook(change, home)
    assert chance() == 0.1
    assert originals.outdated().endswith("changed.")
    originals.renew()
    assert (chance(), originals.outdated()) == (0.9, "")


def test_what_makes_no_difference_is_not_a_change():
    cell = f"{EDITS['class'][0]};;r = random.Random();;def trial(): return p() + r.random()"
    home = notebook(cell)
    originals = Originals({"trial": home["trial"]})
    notebook(f"# The cell again, with a comment.;;{cell};;trial();;v = 1", home)
    assert originals.outdated() == ""


PICK = "def pick(): return random.choice({})"
MARKS = {
    "array": ("marks = np.linspace(40, 60, 1500)", "marks", "marks += 20", "marks has"),
    "table": (
        "t = pd.DataFrame(np.linspace(40, 60, 1200).reshape(200, 6))",
        "t.values[:, 2]",
        "t[2] += 20",
        "t has",
    ),
    "library": (
        "import outside;;outside.x = range(40, 61)",
        "outside.x",
        "outside.x = range(60, 81)",
        "Something",
    ),
    "file": (
        "path.write_text('40 50 60')",
        "[int(x) for x in path.read_text().split()]",
        "path.write_text('60 70 80')",
        "Something",
    ),
}


@pytest.mark.parametrize("name", MARKS)
def test_dragging_after_a_change_gives_one_experiments_answer(name, outside, tmp_path):
    setup, marks, change, blamed = MARKS[name]
    home = notebook(
        f"{setup};;{PICK.format(marks)};;panel = explore(pick)", {"path": tmp_path / "marks"}
    )
    panel = home["panel"]
    before = download(panel, "csv")
    notebook(change, home)
    panel.look_again()
    assert panel.out_of_date.startswith(blamed)
    panel.set(n=500)
    panel.set(n=1000)
    assert download(panel, "csv") == before
    panel.set(n=2000)
    assert estimate(panel) == pytest.approx(70 if blamed == "Something" else 50, abs=1)
    panel.bring_up_to_date()
    panel.look_again()
    assert (estimate(panel), panel.out_of_date) == (pytest.approx(70, abs=1), "")


@pytest.mark.parametrize("view", ["convergence", "across k", "intervals"])
@pytest.mark.parametrize("source", [random, random.SystemRandom()], ids=["seeded", "not"])
def test_no_view_joins_old_work_to_new(view, source, outside):
    outside.mean, outside.chance = 50, source
    trial = notebook("import outside;;trial = lambda k=1: outside.mean + outside.chance.random()")[
        "trial"
    ]
    panel = explore(trial, 10, k=(1, 2), exact=50.5, view=view)
    outside.mean = 70
    panel.set(n=20)
    assert estimate(panel) == pytest.approx(70.5, abs=0.5)


def test_a_change_that_the_first_trials_do_not_meet_is_found_in_the_file(tmp_path):
    (path := tmp_path / "marks").write_text("50 " * 9999)
    trial = notebook("trial = lambda: random.random() + int(path.read_text()[:2])", {"path": path})[
        "trial"
    ]
    panel = explore(trial, 10)
    path.write_text("50 " * 9998 + "70")
    panel.look_again()
    assert "such as a file" in panel.out_of_date


def test_an_edited_trial_or_exact_is_named_and_one_click_takes_it_up():
    home = notebook(
        "def wins(): return random.random() < 0.1;;def chance(): return 0.1"
        ";;panel = explore(wins, exact=chance)"
    )
    panel = home["panel"]
    notebook("def chance(): return 0.9", home)
    panel.look_again()
    assert panel.out_of_date == "chance has changed."
    notebook("def wins(): return random.random() < 0.9", home)
    panel.look_again()
    assert panel.out_of_date == "wins and chance have changed."
    panel.bring_up_to_date()
    last = pd.read_csv(BytesIO(download(panel, "csv")[1])).iloc[-1]
    assert (last["estimate"], last["exact"]) == (pytest.approx(0.9, abs=0.03), 0.9)


def test_reusing_a_name_leaves_an_earlier_panel_untouched():
    home = notebook(
        "NAMES = ['Pair', 'Flush'];;def hand(wild=False): return NAMES[random.random() < 0.1]"
        ";;panel = explore(hand, 100, wild=False)"
    )
    panel = home["panel"]
    before, epoch = download(panel, "csv"), panel.stage.epoch
    for later in ("NAMES = ['Student One', 'Student Two']", "del NAMES"):
        notebook(later, home)
        panel.look_again()
        assert (download(panel, "csv"), panel.stage.epoch) == (before, epoch)
        assert panel.out_of_date == "NAMES has changed."
    panel.set(wild=True, n=200)
    assert b"Flush" in download(panel, "csv")[1]
