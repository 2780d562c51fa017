from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, permutations

import numpy as np
import pytest
from scipy.stats import chisquare

from helpers import InputError, three_card
from helpers.three_card._fast import all_hands, classify_batch, hand_numbers
from helpers.three_card.rules import CLASSES

HANDS = list(combinations(range(52), 3))
# (straights, duplicates): the counts, best class first, and the number of strengths.
REFERENCE = {
    (True, False): ([48, 52, 720, 1096, 3744, 16440], 741),
    (False, False): ([0, 52, 0, 1144, 3744, 17160], 741),
    (True, True): ([288, 832, 4320, 8448, 28080, 98640], 897),
    (False, True): ([0, 832, 0, 8736, 28080, 102960], 897),
}


@pytest.mark.parametrize("straights", [True, pytest.param(False, marks=pytest.mark.exhaustive)])
@pytest.mark.parametrize("duplicates", [False, pytest.param(True, marks=pytest.mark.exhaustive)])
def test_every_hand_by_the_plain_rules_and_in_batches(straights, duplicates):
    rules = {"straights": straights, "duplicates": duplicates}
    counts, strengths = REFERENCE[straights, duplicates]
    hands = list(combinations_with_replacement(range(52), 3)) if duplicates else HANDS
    plain = [CLASSES.index(three_card.classify(hand, **rules)) for hand in hands]
    orders = [len(set(permutations(hand))) if duplicates else 1 for hand in hands]
    assert np.bincount(plain, orders).tolist() == counts
    for batch in permutations(np.array(hands).T):
        assert classify_batch(np.array(batch), straights).tolist() == plain
    assert len({three_card.strength(hand, **rules) for hand in hands}) == strengths

    table = three_card.exact(**rules)
    assert list(table.index) == list(CLASSES)
    assert table["count"].tolist() == counts
    assert table["probability"].tolist() == [count / sum(counts) for count in counts]


def test_the_table_of_all_hands_agrees_with_the_plain_rules():
    strengths = [three_card.strength(hand) for hand in HANDS]
    places = {strength: place for place, strength in enumerate(sorted(set(strengths)))}
    assert all_hands().strengths.tolist() == [places[strength] for strength in strengths]
    primes = [three_card.is_prime(hand) for hand in HANDS]
    assert (all_hands().colours != 0).tolist() == primes
    assert Counter(all_hands().colours.tolist()) == {0: 22100 - 5200, 1: 2600, -1: 2600}
    for batch in permutations(np.array(HANDS).T):
        assert hand_numbers(np.array(batch)).tolist() == list(range(22100))


def test_the_share_of_deals_with_a_duplicate():
    real, all_deals = (int(three_card.exact(duplicates=d)["count"].sum()) for d in (False, True))
    assert 1 - Fraction(6 * real, all_deals) == Fraction(77, 1352)


def test_hands_from_weakest_to_strongest():
    hands = (
        "5c 3d 2h, Qc 6d 3h, Qc 6d 4h, Qc 7d 2h, Kc Qd Th, Kc Ad 2h, Ac Kd Jh, 2c 2d 3h, 2c 2d Ah, "
        "3c 3d 2h, Ac Ad Kh, 5c 3c 2c, Ac Kc Jc, Ac 2d 3h, 2c 3d 4h, Qc Kd Ah, 2c 2d 2h, Ac Ad Ah, "
        "Ac 2c 3c, 2c 3c 4c, Qc Kc Ac"
    )
    strengths = [three_card.strength(hand) for hand in hands.split(", ")]
    assert strengths == sorted(set(strengths))
    assert three_card.strength("Ks 9h 4d") == three_card.strength("4c Kh 9d")


@pytest.mark.parametrize(
    ("hand", "words"),
    [
        ("Ac 2d 3h", "Straight: three high"),
        ("Kc Ad 2h", "High card: Ace of Diamonds"),
        ([46, 0, 9], "High card: King of Hearts"),
        ("Qs Ks As", "Straight flush: ace high"),
        ("6s 6h 6d", "Three of a kind: sixes"),
        ("Ks As 2s", "Flush: ace high"),
        ("2s 8h 2d", "Pair: twos with an eight"),
        ("Js 3h Jd", "Pair: jacks with a three"),
    ],
)
def test_hands_in_words(hand, words):
    assert three_card.describe(hand) == words
    assert str(three_card.classify(hand)) == words.partition(":")[0]


@pytest.mark.parametrize("ten", ["10c", "Tc", "tC", "10♣", "ten of clubs"])
@pytest.mark.parametrize("gap", [" ", ",", ", "])
def test_spellings_of_a_card(ten, gap):
    assert three_card.describe(gap.join(["9c", ten, "8c"])) == "Straight flush: ten high"


@pytest.mark.parametrize(
    "call",
    [three_card.classify, three_card.strength, three_card.is_prime, three_card.value_of_playing],
)
@pytest.mark.parametrize(
    ("hand", "cause"),
    [
        ("As As Kd", "ace of spades appears twice"),
        ("1x 2c 3d", "'1x' is not a card"),
        ("As Kd", "3 cards, not 2"),
        ("As Kd 2c 3c", "3 cards, not 4"),
        ([0, 1, 52], "0 to 51, not 52"),
        (None, "not a hand"),
    ],
)
def test_bad_hands_are_refused(call, hand, cause):
    with pytest.raises(InputError, match=cause):
        call(hand)


def test_with_duplicates_a_suited_pair_is_a_flush():
    assert three_card.classify("Kh Kh 5h", duplicates=True) == "Flush"
    assert three_card.classify("Kh Kh Kh", duplicates=True) == "Three of a kind"


@pytest.mark.parametrize(("straights", "duplicates"), REFERENCE)
def test_simulated_counts_fit_the_exact_ones(straights, duplicates):
    run = three_card.simulate(10**6, seed=1, straights=straights, duplicates=duplicates)
    seen, counts = run.table["count"].to_numpy(), np.array(REFERENCE[straights, duplicates][0])
    assert run.table["exact"].tolist() == list(counts / counts.sum())
    assert chisquare(seen[counts > 0], 10**6 * counts[counts > 0] / counts.sum()).pvalue > 0.001


@pytest.mark.parametrize("duplicates", [False, True])
def test_a_longer_run_on_workers_extends_a_shorter_one(duplicates):
    short = three_card.simulate(100_000, seed=5, duplicates=duplicates).history
    with ThreadPoolExecutor(2) as pool:
        long = three_card.simulate(300_000, seed=5, duplicates=duplicates, executor=pool).history
    assert long.head(len(short)).equals(short)


@pytest.mark.parametrize("bad", [{"n": 0}, {"n": 2.5}, {"seed": -1}, {"straights": "False"}])
def test_bad_settings_are_refused(bad):
    with pytest.raises(InputError):
        three_card.simulate(**{"n": 10, "seed": 1, **bad})
