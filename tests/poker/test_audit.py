import random
import shutil
import subprocess
from collections import Counter

import numpy as np
import pytest

from helpers import InputError, poker
from helpers.cards.ranking import Rules
from helpers.kit.resources import NOTEBOOKS

NAMES = Rules().names


def tallies(n, seed=1, **rules):
    return poker.simulate(n, seed=seed, **rules).table["count"]


def with_duplicates(n):
    """What a beginner's program reports when it picks each card from all 52."""
    generator, seen = random.Random(1), Counter()
    for _ in range(n):
        cards = generator.choices(range(52), k=5)
        ranks = sorted(card // 4 for card in cards)
        shape = sorted(Counter(ranks).values(), reverse=True)
        flush = len({card % 4 for card in cards}) == 1
        straight = shape[0] == 1 and ranks[4] - ranks[0] == 4
        tests = [flush and straight and ranks[0] == 8, flush and straight, shape[0] >= 4]
        tests += [shape == [3, 2], flush, straight, shape[0] == 3, shape[:2] == [2, 2]]
        seen[NAMES[[*tests, shape[0] == 2, True].index(True)]] += 1
    return seen


@pytest.mark.parametrize(
    "n", [3000, *(pytest.param(n, marks=pytest.mark.exhaustive) for n in (20, 100_000, 10**9))]
)
def test_a_correct_program_is_rarely_accused(n):
    # With 400 tries at a true rate of 1%, more than 11 alarms has a chance below 0.001.
    samples = np.random.RandomState(n % 97).multinomial(n, poker.exact()["probability"], size=400)
    assert sum(bool(poker.check_tallies(sample).off) for sample in samples) <= 11


def test_one_lucky_royal_flush_is_no_error_but_five_are():
    counts = tallies(10_000).to_dict()
    assert poker.check_tallies(counts | {"Royal flush": 1}).off == []
    assert poker.check_tallies(counts | {"Royal flush": 5}).off == ["Royal flush"]


@pytest.mark.parametrize(("ace_low", "cause"), [(True, "counts A"), (False, "does not count A")])
def test_the_other_ace_rule_is_named(ace_low, cause):
    audit = poker.check_tallies(tallies(10**7, ace_low=ace_low), ace_low=not ace_low)
    assert "Straight" in audit.off
    assert cause in audit.advice


def test_duplicate_cards_are_named():
    audit = poker.check_tallies(with_duplicates(100_000))
    assert "Three of a kind" in audit.off
    assert audit.causes[0] == "can deal the same card twice in one hand"


def test_a_small_sample_admits_what_it_cannot_rule_out():
    assert "Deal more hands" in poker.check_tallies(tallies(1000)).advice
    assert "rule out the common mistakes" in poker.check_tallies(tallies(10**7)).advice


def test_an_unknown_mistake_gets_no_invented_cause():
    audit = poker.check_tallies([100] * 10)
    assert audit.off
    assert "No common mistake" in audit.advice


@pytest.mark.parametrize(
    "text",
    [
        "0 0 1 1 2 3 21 47 1,423 1,502",
        "0,0,1,1,2,3,21,47,1423,1502",
        "0, 0, 1, 1, 2, 3, 21, 47, 1423, 1502",
    ],
)
def test_tallies_as_text(text):
    assert poker.check_tallies(text).n == 3000


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ([1, 2, 3], "ten tallies"),
        ([0] * 10, "Every tally is 0"),
        ([0.5] * 10, "tally for Royal flush"),
        ({"Pear": 3}, "'Pear'"),
    ],
)
def test_bad_tallies_are_refused(given, cause):
    with pytest.raises(InputError, match=cause):
        poker.check_tallies(given)


def shares(whole, extra=0):
    counts = poker.simulate(10**6, seed=3).table["count"]
    values = counts / 10**6 * whole
    values["Other"] += extra
    return "".join(f"{name}: {value:.7f}%\n" for name, value in values.items())


@pytest.mark.parametrize(("whole", "extra"), [(100, 0.0002), (100, -0.00003), (1, 0.000002)])
def test_shares_that_nearly_add_up_are_refused_with_their_real_total(whole, extra):
    with pytest.raises(InputError, match=f"add up to {whole + extra}, not"):
        poker.check_tallies(shares(whole, extra), n=10**6)


@pytest.mark.parametrize("whole", [1, 100])
def test_a_percent_sign_on_a_probability_gets_a_remark(whole):
    audit = poker.check_tallies(shares(whole), n=10**6)
    assert audit
    assert ("drop the %" in audit.reading) == (whole == 1)


@pytest.mark.skipif(not shutil.which("g++"), reason="needs a C++ compiler")
def test_what_the_cpp_starter_prints_can_be_judged(tmp_path):
    counts = ", ".join(map(str, poker.simulate(10**6, seed=3).table["count"]))
    bodies = {
        "count_hands(long n)": f"return {{{counts}}};",
        "report(const Counts& counts)": "Cards lines; for (int i = 0; i < 10; i++) lines.push_back("
        'KINDS[i] + " " + std::to_string(counts[i] / 1e6)); return lines;',
    }
    source = (NOTEBOOKS / "assignments" / "poker.cpp").read_text("utf-8")
    for header, body in bodies.items():
        source = source.replace(f"{header} {{\n    throw NotStarted();", f"{header} {{ {body}")
    (tmp_path / "poker.cpp").write_text(source, "utf-8")
    subprocess.run(["g++", "-o", "poker", "poker.cpp"], cwd=tmp_path, check=True)
    audit = poker.check_tallies(subprocess.check_output([tmp_path / "poker", "1000000"], text=True))
    assert audit
    assert audit.n == 10**6
