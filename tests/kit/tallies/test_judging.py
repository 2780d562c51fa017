import random
from collections import Counter
from itertools import combinations, product
from math import comb

import numpy as np
import pytest
from scipy.stats import binom

from helpers import poker, three_card
from helpers.cards.ranking import Rules
from helpers.kit.tallies import panels
from helpers.kit.tallies.mistakes import badly_shuffled, fair_deal, odds, patterns
from helpers.poker import _mistakes as five
from helpers.three_card import _mistakes as three
from helpers.three_card import hands

GAMES = {"poker": poker, "three_card": three_card}
FIVE, THREE = five.assignment(Rules()), three.assignment(hands.STANDARD)


def chances(assignment, words):
    return odds(assignment, next(m for m in assignment.mistakes if words in m.words)).chances


def run_of(probabilities, n, seed=1):
    return np.random.RandomState(seed).multinomial(n, probabilities)


@pytest.mark.parametrize("ace_low", [False, True])
def test_the_faultless_five_card_program_is_exact(ace_low):
    found = odds(five.assignment(Rules(5, ace_low))).chances
    assert found == pytest.approx(poker.exact(ace_low=ace_low)["probability"].tolist(), rel=1e-9)


@pytest.mark.parametrize(("straights", "duplicates"), list(product([False, True], repeat=2)))
def test_the_faultless_three_card_program_is_exact(straights, duplicates):
    exact = three_card.exact(straights=straights, duplicates=duplicates)["probability"].tolist()
    assert odds(three.assignment(hands.Variant(straights, duplicates))).chances == pytest.approx(
        exact
    )


@pytest.mark.parametrize(
    ("words", "name", "count"),
    [
        ("wrap around", "Straight", 13 * 1020),
        ("aces low only", "Royal flush", 0),
        ("straight flushes as flushes", "Flush", 4 * comb(13, 5)),
        ("straight flushes as straights", "Straight", 9 * 4**5),
        ("in any suits", "Royal flush", 4**5),
        ("full houses as two pair", "Two pair", 123_552 + 3744),
        ("two pair as one pair", "One pair", 123_552 + 1_098_240),
    ],
)
def test_mistakes_agree_with_counting_on_paper(words, name, count):
    assert chances(FIVE, words)[FIVE.names.index(name)] * comb(52, 5) == pytest.approx(count)


def test_a_short_deck_agrees_with_listing_its_hands():
    seen = Counter(map(three_card.classify, combinations(range(51), 3)))
    assert chances(THREE, "first or last") * comb(51, 3) == pytest.approx(
        [seen[n] for n in THREE.names]
    )


def test_a_forgotten_comparison_loses_a_third_of_the_pairs():
    assert chances(THREE, "only two of")[4] * 22_100 == pytest.approx(3744 * 2 / 3)


def test_the_bad_shuffle_agrees_with_following_one_card_exactly():
    where = np.eye(52)[0]
    for i in reversed(range(52)):
        where = where * 51 / 52 + where[i] / 52 + np.eye(52)[i] * (1 - 52 * where[i]) / 52
    found = badly_shuffled(1, by_suit=False).chances[patterns(1).flush]
    assert found == pytest.approx(where.reshape(13, 4).sum(axis=1), abs=0.001)
    assert found != pytest.approx(fair_deal(1).chances[13:], abs=0.005)


@pytest.mark.parametrize(
    ("text", "causes"),
    [
        ("0 15 204 1434 1960 3805 21024 47498 422073 501987", ["A-2-3-4-5", "short deck"]),
        ("0 3 83 502 592 1148 6818 15157 128355 147342", ["bad_shuffle"]),
        ("6 29 492 2877 3956 52472 38231 86277 812716 1002944", ["max - min == 4"]),
        ("0 0 0 0 0 0 0 0 5000 0", ["same hand every time"]),
    ],
)
def test_every_cause_that_fits_is_listed_and_none_as_certain(text, causes):
    audit = poker.check_tallies(text)
    assert bool(audit) is False
    assert len(audit.causes) == len(causes)
    assert all(cause in audit.advice for cause in causes)
    assert "cannot prove" in audit.advice


@pytest.mark.parametrize("game", GAMES)
def test_each_mistake_is_named_from_its_own_tallies(game):
    assignment = FIVE if game == "poker" else THREE
    for mistake in assignment.mistakes:
        model = odds(assignment, mistake)
        if not np.allclose(model.chances, odds(assignment).chances, atol=0):
            counts = dict(zip(assignment.names, run_of(model.chances, 10**8), strict=True))
            assert mistake.words in GAMES[game].check_tallies(counts).causes


def test_two_mistakes_at_once():
    audit = poker.check_tallies(run_of(odds(FIVE, *FIVE.mistakes[:2]).chances, 10**7))
    assert audit.causes == (
        "counts A-2-3-4-5 as a straight and also can deal the same card twice in one hand",
    )


def test_a_beginners_three_card_program():
    generator = random.Random(1)
    deals = (generator.choices(range(52), k=3) for _ in range(5000))
    seen = Counter(three_card.classify(deal, duplicates=True) for deal in deals)
    assert "same card twice" in three_card.check_tallies(seen).advice
    assert three_card.check_tallies(seen, duplicates=True)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("n", [1, 20, 3000, 10**6, 10**9, 10**12])
def test_the_exact_chance_of_a_false_alarm_is_at_most_one_percent(game, n):
    p = GAMES[game].exact()["probability"]
    lines = GAMES[game].check_tallies(run_of(p, n), n=n).lines if n > 20 else named(game, n).lines
    fewest, most = np.array([(line.fewest, line.most) for line in lines]).T
    assert (binom.cdf(fewest - 1, n, p) + binom.sf(most, n, p)).sum() <= 0.01


def named(game, n):
    p = GAMES[game].exact()["probability"]
    return GAMES[game].check_tallies(dict(zip(p.index, run_of(p, n), strict=True)))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("form", ["{:.2f}", "{:.4f}", "{:.3g}", "{:.0%}", "{:.2%}", "{:.1e}", "{}"])
def test_rounding_adds_no_false_alarm(game, form):
    """Each span holds the true count, so shares fail only if the counts would have failed."""
    p = GAMES[game].exact()["probability"]
    for seed, n in enumerate([70, 1000, 12_345, 10**5, 3 * 10**6, 10**9] * 2):
        counts = run_of(p, n, seed)
        audit = GAMES[game].check_tallies([form.format(count / n) for count in counts], n=n)
        assert all(line.low <= c <= line.high for line, c in zip(audit.lines, counts, strict=True))


@pytest.mark.parametrize("game", GAMES)
def test_the_exact_values_pass_but_are_too_close(game):
    p = GAMES[game].exact()["probability"]
    for audit in (
        GAMES[game].check_tallies((p * 1e6).round()),
        GAMES[game].check_tallies(p, n=1e6),
    ):
        assert bool(audit) is True
        assert "too close to be chance" in audit.advice
    assert "too close" not in named(game, 10**6).advice
    assert "too close" not in GAMES[game].check_tallies(p.round(2), n=1e6).advice


def test_a_narrow_miss_may_be_luck():
    audit = three_card.check_tallies("20 42 330 500 1700 7408")
    assert audit.off == ["Three of a kind"]
    assert "try another seed" in audit.advice


def test_the_picture_and_report_show_what_was_read_as_text():
    audit = three_card.check_tallies("<b>seed</b> 7\n0.2% 0.2% 3.3% 5.0% 17.0% 74.3%", n=10_000)
    assert "&lt;b&gt;seed" in panels.report(audit).html
    picture = panels.picture(audit)
    assert "325 to 339 (326)" in [text.get_text() for text in picture.axes[0].texts]
    assert picture.data()["low"].tolist() == [15, 15, 325, 495, 1695, 7425]
