"""A trial runs on its own copy of what it uses, and every trial starts from that copy."""

import random
import subprocess
import sys
import textwrap
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import InputError, simulate
from helpers.kit.engine.run_cache import KeptRun
from helpers.kit.trials import rehearsal
from helpers.kit.trials.originals import Originals
from helpers.kit.trials.simulation import Trial
from helpers.kit.trials.snapshot import Packer
from tests.kit.trials.cells import notebook

AFRESH = "each trial starts afresh"
bank = 100


def run_of(source, n=500, seed=1, **keywords):
    return simulate(notebook(source)["trial"], n, seed=seed, **keywords)


def ahead():
    global bank
    for _ in range(10):
        bank += random.choice([-1, 1])
    return bank > 100


def test_a_bankroll_in_a_global_starts_afresh():
    run = simulate(ahead, 20_000, seed=1)
    assert run.table["estimate"].iloc[0] == pytest.approx(386 / 1024, abs=0.01)
    assert (bank, run.notes) == (100, [])
    assert run.caption == f"ahead() · {AFRESH} · 20,000 trials · seed 1"


def check_against_making_it_inside(setup, body, n=600):
    """The trial gives the same whether its things are made before it or in it. Returns its run."""
    body = textwrap.indent(body.replace(";;", "\n"), " ")
    home = notebook(f"{setup};;def trial():;;{body}")
    before = Packer(home["trial"]).content
    run = simulate(home["trial"], n, seed=1)
    assert Packer(home["trial"]).content == before
    inside = textwrap.indent(setup.replace(";;", "\n"), " ")
    local = body.replace("global ", "pass # ")
    assert run.history.equals(run_of(f"def trial():;;{inside};;{local}", n).history)
    assert not any("seed" in note for note in run.notes)
    return run


ROLL = "random.randrange(1, 7)"
PURSE = f"class Purse:;; coins = 0;; def bet(self):;;  self.coins += {ROLL};;  return self.coins"
RARE = "random.random() < 0.003"
CHANGING = {
    "deck": ("deck = list(range(52))", "random.shuffle(deck);;return deck[0]"),
    "shoe": (
        "shoe = list(range(3000))",
        "return sum(shoe.pop(random.randrange(9)) for _ in 'a' * 2000)",
    ),
    "cards of equal rank": (
        "class Card(str): __eq__ = lambda *_: True;;aces = list(map(Card, 'cdhs'))",
        "random.shuffle(aces);;return str(aces[0])",
    ),
    "many rows": (
        "grid = [[0] * 7 for _ in range(30)]",
        f"random.choice(grid)[0] += {ROLL};;return sum(map(sum, grid))",
    ),
    "counter": ("calls = collections.Counter()", f"calls['n'] += 1;;return calls['n'] + {ROLL}"),
    "log": ("log = []", f"log.append({ROLL});;return sum(log)"),
    "set": ("seen = {1, 2, 3, 4}", f"seen.add({ROLL});;return seen.pop() + len(seen)"),
    "deque": ("q = collections.deque([1, 2, 3])", f"q.rotate({ROLL});;return q[0]"),
    "heap": ("heap = [3]", f"heapq.heappush(heap, {ROLL});;return heap[0]"),
    "order of a dict": (
        "d = {1: 0, 2: 0}",
        "k = random.choice([1, 2]);;first = next(iter(d));;d[k] = d.pop(k);;return first + k",
    ),
    "object": (f"{PURSE};;x = Purse()", "return x.bet()"),
    "class": ("class Room: days = 0", f"Room.days += {ROLL};;return Room.days"),
    "list of a class": (
        "class Room: days = []",
        f"Room().days.append({ROLL});;return sum(Room.days)",
    ),
    "kind of list": (
        "class Deck(list): pass;;d = Deck(range(9))",
        "random.shuffle(d);;return d.pop()",
    ),
    "slots": ("class C: __slots__ = ['v'];;x = C();;x.v = 0", f"x.v += {ROLL};;return x.v"),
    "dataclass": (
        "C = dataclasses.make_dataclass('C', ['v']);;x = C(0)",
        f"x.v += {ROLL};;return x.v",
    ),
    "enum": (
        "Side = enum.Enum('Side', 'H T');;x = [Side.H]",
        "x.append(random.choice(list(Side)));;return x.count(Side.H)",
    ),
    "namespace": ("x = types.SimpleNamespace(v=0)", f"x.v += {ROLL};;return x.v"),
    "default": ("def add(v, x=[]):;; x.append(v);; return sum(x)", f"return add({ROLL})"),
    "two closures": (
        "def made(x=0):;; def add(v):;;  nonlocal x;;  x += v;; return add, lambda: x"
        ";;add, get = made()",
        f"add({ROLL});;return get()",
    ),
    "function's attribute": ("def f(): pass", f"f.v = getattr(f, 'v', 0) + {ROLL};;return f.v"),
    "array": ("x = np.arange(5000)", "np.random.shuffle(x[:9]);;return x[0]"),
    "row of a grid": (
        "grid = np.zeros((3, 3));;row = grid[1]",
        f"row[0] += {ROLL};;return grid.sum()",
    ),
    "table": (
        "t = pd.DataFrame({'v': [1, 2]})",
        f"t['v'] = t['v'] + {ROLL};;return t['v'].iloc[0]",
    ),
    "iterator": ("x = iter(range(10**6))", f"return next(x) + {ROLL}"),
    "cached draw": (f"secret = functools.cache(lambda: {ROLL})", "return secret() + secret()"),
    "for a moment": ("x = [False]", f"was, x[0] = x[0], {RARE};;return was + x[0]"),
    "a global for a moment": ("x = False", f"global x;;was, x = x, {RARE};;return was + x"),
    "an object for a moment": (
        "class C: pass;;x = C();;x.v = 0",
        f"was, x.v = x.v, int({RARE});;return was + x.v",
    ),
    "an array for a moment": ("x = np.zeros(9)", f"was, x[0] = x[0], {RARE};;return was + x[0]"),
    "a long list for a moment": ("x = [0] * 900", f"was, x[7] = x[7], {RARE};;return was + x[7]"),
    "a leaf of a trie seldom": (
        "x = {k: {'n': 0} for k in range(3000)}",
        f"x[7]['n'] += {RARE};;return x[7]['n']",
    ),
    "empty set": ("seen = set()", f"seen.add({ROLL});;return sum(seen)"),
    "a long list seldom": ("x = [0] * 20_000", f"x[7] += {RARE};;return x[7]"),
    "an iterator seldom": ("x = iter(range(1, 10**6))", f"return next(x) if {RARE} else 0"),
}


@pytest.mark.parametrize("name", CHANGING)
def test_a_trial_that_changes_its_things_is_right_and_leaves_them_alone(name):
    n = {"shoe": 10, "table": 30}.get(name, 2000 if RARE in CHANGING[name][1] else 100)
    assert AFRESH in check_against_making_it_inside(*CHANGING[name], n).caption


@pytest.mark.parametrize(
    ("setup", "turn"),
    [
        ("x = {'a': 0, 'b': 0}", "x[first] = x.pop(first)"),
        ("x = collections.Counter('ab')", "del x[first]; x[first] = 1"),
        ("class C(str): __eq__ = lambda *_: True;;x = [C('a'), C('b')]", "x.reverse()"),
    ],
)
def test_an_order_that_equality_ignores_is_put_back_too(setup, turn):
    body = f"first = next(iter(x));; if random.random() < 0.02: {turn};; return 'a' in first"
    trial = notebook(f"{setup};;def trial():;; {body}")["trial"]
    assert all(simulate(trial, 2000, seed=seed).results.all() for seed in range(8))


HARMLESS = {
    "list": ("x = list(range(52))", "return random.choice(x)"),
    "nan": ("x = [float('nan'), np.ones(3)]", f"return len(x) + {ROLL}"),
    "new object": (PURSE, "return Purse().bet()"),
    "named tuple": (
        "Card = collections.namedtuple('Card', 'rank');;x = [Card(1), Card(2)]",
        "return random.choice(x).rank",
    ),
    "table": (
        "t = pd.DataFrame({'v': [1, 2], 'w': ['a', 'b']})",
        "return t['v'].iloc[random.randrange(2)]",
    ),
    "scipy": ("import scipy.stats;;d = scipy.stats.norm(3, 1)", "return d.rvs()"),
    "cache": ("f = functools.cache(lambda k: k and k + f(k - 1))", f"return f({ROLL})"),
    "enum": (
        "class Coin(enum.Enum):;; H, T = 1, 2;; def __init__(self, v): self.worth = 5 * v",
        "return random.choice(list(Coin)).worth",
    ),
    "lock": ("import threading;;lock = threading.Lock()", f"with lock: return {ROLL}"),
    "imported draws": (
        "from random import choice;;from numpy.random import normal",
        "return choice([1, 2]) + normal()",
    ),
}


@pytest.mark.parametrize("name", HARMLESS)
def test_a_trial_that_changes_nothing_gets_no_remark(name):
    assert AFRESH not in check_against_making_it_inside(*HARMLESS[name], 40).caption


def test_a_scipy_distribution_keeps_its_parameters():
    setup = "import scipy.stats;;d = scipy.stats.Normal(mu=3, sigma=2)"
    check_against_making_it_inside(setup, "return d.icdf(random.random())", 20)


def test_a_word_list_keeps_the_index_that_it_builds():
    run = run_of(
        "from helpers import boggle;;words = boggle.load_words(['cat', 'act', 'tea', 'ate'])"
        ";;trial = lambda: boggle.solve(boggle.roll(seed=random.randrange(99)), words=words).score",
        20,
    )
    assert AFRESH not in run.caption


def test_names_inside_eval_are_found():
    assert run_of(f"x = 10;;trial = lambda: eval('x + {ROLL}')").table["estimate"].iloc[0] > 11


THINGS = """
class Box: pass
box = Box(); box.total = 0; box.items = [1]
xs = list(range(SIZE)); table = {"a": 1, "rows": [xs, [0]]}; array = np.arange(SIZE); count = 0
"""
DEEDS = [
    "random.shuffle(table['rows'])",
    "xs.append(roll)",
    "xs.pop(); xs.insert(0, roll)",
    "xs.reverse()",
    "xs = xs[:2] + [roll]",
    "table['a'] += roll",
    "table[roll] = table.pop('b', 0); table['b'] = roll",
    "table['rows'][-1][0] += roll",
    "array[roll % 3] += roll",
    "array *= 2",
    "array = array + roll",
    "box.total += roll",
    "box.items = box.items + [roll]",
    "box.items.append(xs[0])",
    "box.extra = getattr(box, 'extra', 0) + 1",
    "count += roll",
]
SUMMARY = (
    "xs[0] + 3 * len(xs) + 5 * table['a'] + 7 * len(table) + 11 * table['rows'][0][0] + roll"
    " + array[:3].sum() + 13 * box.total + sum(box.items) + getattr(box, 'extra', 0) + 17 * count"
)


@settings(max_examples=30)
@given(
    st.sampled_from([3, 500]),
    st.lists(st.tuples(st.sampled_from(DEEDS), st.sampled_from([1, 0.3, 0.01])), max_size=5),
)
def test_whatever_a_trial_does_it_equals_the_trial_that_makes_its_things_inside(size, deeds):
    steps = "".join(f"if random.random() < {chance}: {deed};;" for deed, chance in deeds)
    body = f"global xs, array, count;;roll = {ROLL};;{steps}return {SUMMARY}"
    check_against_making_it_inside(THINGS.replace("SIZE", str(size)), body, 200)


def test_a_result_that_is_part_of_the_copy_is_not_put_back_with_it():
    home = notebook("deck = [1, 2, 3];;def trial():;; deck.reverse();; return deck")
    run = simulate(notebook("shown = lambda: trial() if random.random() else 0", home)["shown"], 2)
    assert run.results.to_numpy().tolist() == [[3, 2, 1]] * 2


def test_an_interrupt_leaves_nothing_behind(outside):
    home = notebook(
        "import outside;;x = [0] * 999;;def trial():;; if outside.calls:"
        ";;  x[0] = outside.calls.pop()"
        ";;  raise KeyboardInterrupt;; return x[0] + random.random()"
    )
    kept = KeptRun(Trial(Originals({"trial": home["trial"]}).recipe()), 1)
    outside.calls.append(1000)
    with pytest.raises(KeyboardInterrupt):
        list(kept.runs(50))
    assert list(kept.runs(50))[-1].table.equals(simulate(home["trial"], 50, seed=1).table)


def test_the_users_own_module_is_copied_too(tmp_path, monkeypatch):
    game = f"import random\nbank = 0\ndef play():\n global bank\n bank += {ROLL}"
    (tmp_path / "my_game.py").write_text(game)
    monkeypatch.syspath_prepend(tmp_path)
    run = run_of("import my_game;;def trial():;; my_game.play();; return my_game.bank")
    assert run.table["estimate"].iloc[0] == pytest.approx(3.5, abs=0.3)
    assert sys.modules.pop("my_game").bank == 0


GENERATORS = {
    "outside": "rng = np.random.default_rng();;trial = lambda: rng.random()",
    "its method": "trial = np.random.default_rng(5).random",
    "legacy": "rng = np.random.RandomState();;trial = lambda: rng.rand()",
    "in an object": "class Die: rng = random.Random();;trial = lambda: Die.rng.random()",
    "a parameter": "trial = lambda rng: rng.random()",
    "scipy's way": "trial = lambda rng=None: np.random.default_rng(rng).random()",
    "a default": "trial = lambda rng=np.random.default_rng(): rng.random()",
    "seeded by chance": "trial = lambda: np.random.default_rng(random.getrandbits(60)).random()",
}


@pytest.mark.parametrize("source", GENERATORS.values(), ids=GENERATORS)
def test_the_seed_fixes_a_generator(source):
    run, again, other = (run_of(source, 200, seed) for seed in (1, 1, 2))
    assert (run.notes, "rng" in run.caption) == ([], False)
    assert run.history.equals(again.history)
    assert not run.history.equals(other.history)
    assert run.table["estimate"].iloc[0] == pytest.approx(0.5, abs=0.07)


def test_two_generators_are_independent_and_the_notebooks_are_not_advanced():
    home = notebook("a, b = np.random.default_rng(1), np.random.default_rng(1)")
    trial = notebook("trial = lambda: a.random() < b.random()", home)["trial"]
    assert simulate(trial, 2000, seed=1).table["estimate"].iloc[0] == pytest.approx(0.5, abs=0.04)
    assert home["a"].random() == np.random.default_rng(1).random()


SAME_SEED = "with the same seed in every trial"
REPEATING = {
    "default_rng": ("trial = lambda: np.random.default_rng(42).random() < 0.3", SAME_SEED),
    "imported": (
        "from numpy.random import default_rng as new;;trial = lambda p=1: new(4).random()",
        SAME_SEED,
    ),
    "Random": ("trial = lambda: random.Random(42).random() + random.random()", SAME_SEED),
    "RandomState": ("trial = lambda: np.random.RandomState(0).rand() + random.random()", SAME_SEED),
    "PCG64": ("trial = lambda: np.random.Generator(np.random.PCG64(1)).random()", SAME_SEED),
    "random_state": (
        "s = pd.Series([1, 2]);;trial = lambda: s.sample(random_state=1).iloc[0]",
        SAME_SEED,
    ),
    "reseeded": (
        "r = random.Random();;trial = lambda: r.seed(1) or r.random() + random.random()",
        "calls random.seed",
    ),
    "a kind of its own": (
        "class Die(random.Random): pass;;d = Die();;trial = lambda: d.random() + random.random()",
        "cannot seed",
    ),
    "drawn before": (f"roll = {ROLL};;trial = lambda: roll == 6", "makes no random choice"),
    "a list of draws": (
        "x = list(np.random.random(999));;trial = lambda: x.pop()",
        "makes no random choice",
    ),
    "yield": (
        f"x = (k for k in itertools.count());;trial = lambda: next(x) + {ROLL}",
        "generator object, which cannot be copied",
    ),
}


@pytest.mark.parametrize(("source", "message"), REPEATING.values(), ids=REPEATING)
def test_what_cannot_be_made_right_is_refused(source, message):
    makers = np.random.default_rng, random.Random, open
    with pytest.raises(InputError, match=message):
        run_of(source)
    assert (np.random.default_rng, random.Random, open) == makers


def test_a_bankroll_in_a_file_is_refused(tmp_path):
    (path := tmp_path / "bank").write_text("0")

    def trial():
        path.write_text(str(int(path.read_text()) + random.randint(1, 6)))
        return int(path.read_text())

    with pytest.raises(InputError, match="changes a file that it reads"):
        simulate(trial, 100)


@pytest.mark.parametrize("result", ["{}", "{} < 1e-6", "{} + random.random()"])
def test_a_librarys_own_generator_gets_a_true_note(result, outside):
    outside.draw = lambda: np.random.default_rng().random()
    run = run_of(f"import outside;;trial = lambda: {result.format('outside.draw()')}")
    assert ["the seed does not fix this run" in note for note in run.notes] == [True]


def test_a_run_stops_if_what_it_reads_changes(outside, monkeypatch):
    outside.mean = 50
    kept = KeptRun(Trial(Originals({"trial": lambda: random.gauss(outside.mean)}).recipe()), 1)
    list(kept.runs(100))
    outside.mean = 70
    monkeypatch.setattr(rehearsal, "perf_counter", partial(float, "inf"))
    with pytest.raises(InputError, match="changed during the run"):
        list(kept.runs(200))


def heads(n=10):
    return sum(random.random() < 0.5 for _ in range(n))


def test_a_parameter_called_n_is_never_misread():
    with pytest.raises(
        InputError, match=r"simulate\(heads, 100\).*simulate\(heads, 10_000, n=100\)"
    ):
        simulate(heads, n=100)
    run = simulate(heads, 300, n=100, seed=1, exact=lambda n: n / 2)
    assert run.caption == "heads(n=100) · 300 trials · seed 1"
    assert run.table.iloc[0].to_dict() == pytest.approx(dict.fromkeys(run.table, 50), abs=1.5)
    assert simulate(heads, 100, seed=1).caption == "heads(n=10) · 100 trials · seed 1"
    assert simulate(partial(heads, n=3), n=20, seed=1).n == 20


def test_a_refusal_shows_only_the_users_own_line():
    with pytest.raises(InputError, match="Is a return statement missing") as caught:
        simulate(lambda: None)
    assert len(caught.traceback) == 1


def test_a_plain_run_leaves_tornado_alone():
    script = (
        "import random, tornado.ioloop as loop; from helpers import simulate\n"
        "run = simulate(lambda: random.random() < 2 and loop.random is random, 10)\n"
        "import distributed; simulate(random.random, 10); print(run.totals, loop.random is random)"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"[10]", b"True"]
