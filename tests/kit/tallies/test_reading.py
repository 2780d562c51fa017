"""Model-written output in the styles of Python, C++ and Java programs, all of one run."""

import json
from collections import Counter, defaultdict
from enum import Enum

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import InputError, poker, three_card
from helpers.cards.ranking import Rules

N = 1_000_000
NAMES = Rules().names
COUNTS = [2, 11, 251, 1402, 1999, 3570, 21_260, 47_311, 422_934, 501_260]
RUN = dict(zip(NAMES, COUNTS, strict=True))
SNAKE, CAMEL, DIGITS, SLANG = zip(
    ("royal_flush", "numRoyalFlushes", "Royal", "royals"),
    ("straight_flush", "numStraightFlushes", "Str. flush", "straightflush"),
    ("four_of_a_kind", "fourOfAKind", "4 of a kind", "quads"),
    ("full_house", "fullHouseCount", "Full House", "boat"),
    ("flush", "flushes", "Flush", "flush"),
    ("straight", "straights", "Strait", "straight"),
    ("three_of_a_kind", "threeKind", "3-of-a-kind", "trips"),
    ("two_pairs", "twoPair", "2 pair", "two-pair"),
    ("pair", "onePair", "1 pair", "Pair"),
    ("high_card", "noPair", "Nothing", "High card (no pair)"),
    strict=True,
)
Hand = Enum("Hand", [name.upper() for name in SNAKE])
EXACT = dict(zip(NAMES, poker.exact()["probability"], strict=True))


def lines(form, names=NAMES, step=1, joint="\n"):
    rows = list(zip(names, COUNTS, EXACT.values(), strict=True))[::step]
    return joint.join(
        form.format(name=name, c=c, p=c / N, pct=100 * c / N, i=i, j=i + 1, x=x, e=x * N, o=N / c)
        for i, (name, c, x) in enumerate(rows)
    )


def without(*names):
    return {name: count for name, count in RUN.items() if name not in names}


PLAIN = lines("{name}: {c}")
PROGRESS = "".join(f"Dealt {done} hands...\n" for done in range(0, N, 100_000))
AS_COUNTS = {
    "plain": PLAIN,
    "headings": f"5-Card Poker Simulation\n=====\nSeed: 42\n{PLAIN}\n-----\nTotal: 1000000\n",
    "prompt": f"$ ./poker 1000000\nHow many hands? 1000000\n{PLAIN}\nexit code 0",
    "timing": f"{PLAIN}\nTotal time: 12 s\nHands per second: 83333\nElapsed 1200ms\nreal 0m1.2s",
    "sentence": f"Dealt 1,000,000 poker hands of 5 cards in 3 seconds (333,333 hands/s)\n{PLAIN}",
    "progress": f"500000 hands dealt...\n1000000 hands dealt...\n{PLAIN}",
    "progress from 0": PROGRESS + PLAIN,
    "progress, bare": PROGRESS + str(COUNTS),
    "number above": lines("{c}\n{name}", DIGITS),
    "number below": "1000000\n" + lines("{name}\n{c}"),
    "deck": f"Cards in deck: 52\nCards per hand: 5\nTotal possible hands: 2598960\n{PLAIN}",
    "rule": f"Note: A-2-3-4-5 is not a straight\n{PLAIN}",
    "sample hands": f"Hand 1: As Kd 3c 4h 9s is High card\n{PLAIN}\nAt least a pair: 498740",
    "winners": f"{PLAIN}\nWinning hands: 498740",
    "log": lines("[INFO] 2026-03-01 12:00:01 {name}: {c}"),
    "explained": PLAIN.replace("Flush:", "Flush (5 of one suit):"),
    "odds column": "Hand type   Occurrences   Odds\n" + lines("{name}   {c}   {o:.0f}:1"),
    "one sentence": "Out of 1000000 hands there were " + lines("{c} {name}", joint=", ") + ".",
    "crlf": "\ufeff" + PLAIN.replace("\n", "\r\n"),
    "wide gaps": PLAIN.replace(" ", "\u00a0 "),
    "dash in a name": PLAIN.replace("t flush", "t - flush"),
    "hard spaces": lines("{name}: {c}", DIGITS, joint="; ").replace(" ", "\u00a0"),
    "across, worst first": lines("{name}", step=-1, joint="  ") + f"\n{COUNTS[::-1]}",
    "colours": lines("\x1b[1;32m{name}\x1b[0m: {c}"),
    "worst first": lines("{name} = {c:,}", step=-1),
    "snake": lines("{name}={c:_}", SNAKE),
    "camel": lines("{name}: {c}", CAMEL),
    "digits": lines("{name}\t{c}", DIGITS),
    "slang": lines("{name} -> {c}", SLANG),
    "dashes": lines("{name} - {c}"),
    "hyphen": lines("{name}-{c}"),
    "leaders": lines("{name:.<24}{c}"),
    "numbered": lines("{j}. {name}: {c}"),
    "numbered digits": lines("{j}) {name}: {c}", DIGITS),
    "numbered bare": lines("{j} {name} {c}", SNAKE, step=-1),
    "numbered inline": lines("Category {i} ({name}): {c}"),
    "count first": lines("{c} {name}", SNAKE),
    "count first, one line": lines("{c} {name}", SNAKE, joint=", "),
    "prose": lines("You were dealt a {name} {c} times."),
    "hands": lines("Number of {name} hands: {c} hands"),
    "out of": lines("{name}: {c} out of 1000000 ({pct:.2f}%)"),
    "fraction": lines("{name}: {c}/1000000 = {p}"),
    "odds": lines("{name}: {c:,} (1 in {o:,.1f})"),
    "odds to one": lines("{name}: {c:,}, odds {o:,.0f}:1"),
    "one line": lines("{name}: {c}", joint=" ") + " Total: 1000000",
    "two lines each": lines("{name}:\n  count: {c}\n  probability: {p}"),
    "two blocks": f"Counts\n{PLAIN}\n\nProbabilities\n" + lines("{name}: {p:.6f}"),
    "expected block": f"Observed\n{PLAIN}\n\nExpected\n" + lines("{name}: {e:.0f}"),
    "printf": "Hand              Count    Percent\n" + lines("{name:<16}{c:>8}{pct:>10.4f}%"),
    "setw": "Hand Frequency Probability\n"
    + lines("{name:>16}{c:>10}{p:>12g}")
    + "\nTotal 1000000 1",
    "percent first": lines("{name} {pct:.1f}% ({c:,})") + "\nTOTAL 100.0% (1,000,000)",
    "expected column": "Hand  Expected  Observed\n" + lines("{name}  {e:.0f}  {c}"),
    "expected inline": lines("{name}: {c} (expected {e:.0f})"),
    "markdown": "| Hand | Count | Exact |\n|---|---|---|\n" + lines("| {name} | {c:,} | {x:.6f} |"),
    "csv": "hand,count,probability\n" + lines("{name},{c},{p}"),
    "across": ",".join(SNAKE) + "\n" + lines("{c}", joint=","),
    "spaced thousands": lines("{name}: {c:,}").replace(",", " "),
    "dotted thousands": lines("{name}: {c:,}").replace(",", "."),
    "dict": str(RUN),
    "json": json.dumps({"trials": N, "counts": RUN, "seconds": 2.5}, indent=2),
    "json line": json.dumps({"seed": 7, "trials": N, "counts": RUN, "seconds": 2.5}),
    "counter": str(Counter(RUN)),
    "most common": str(Counter(RUN).most_common()),
    "defaultdict": str(defaultdict(int, RUN)),
    "enum": str(dict(zip(Hand, COUNTS, strict=True))),
    "numpy values": str({name: np.int64(count) for name, count in RUN.items()}),
    "series": str(pd.Series(RUN, name="count")),
    "frame": str(pd.DataFrame({"hand": NAMES, "count": COUNTS})),
    "java map": "{" + lines("{name}={c}", [hand.name for hand in Hand], joint=", ") + "}",
    "floats": lines("{name}: {c:.1f}"),
    "list": str(COUNTS),
    "list, worst first": str(COUNTS[::-1]),
    "labelled list": f"Dealing 1e6 hands\nCounts of hands: {COUNTS}\nTook 2.5 s",
    "list and total": lines("{c}", joint=" ") + " 1000000",
    "array": str(np.array(COUNTS)),
    "column": lines("{c:,}") + "\nTotal: 1,000,000",
    "commas": lines("{c}", joint=","),
    "semicolons": lines("{c:,}", joint=";"),
    "indexed": lines("counts[{i}] = {c}", step=-1),
    "numbered list": lines("{j}. {c}"),
    "index dict": str(Counter(dict(enumerate(COUNTS)))),
}
AS_VALUES = {
    "list": COUNTS,
    "generator": map(str, COUNTS),
    "array": np.array(COUNTS[::-1]),
    "pairs": list(RUN.items()),
    "dict": dict(zip(SNAKE, COUNTS, strict=True)) | {"total": N},
    "enum": Counter(dict(zip(Hand, COUNTS, strict=True))),
    "indexes": dict(enumerate(COUNTS)),
    "series": pd.Series(RUN),
    "frame": pd.DataFrame({"hand": NAMES, "count": COUNTS}),
}
AS_SHARES = {
    "repr": "Number of trials: 1000000\n" + lines("{name}: {p}"),
    "fixed": lines("{name}: {p:.4f}") + "\nTotal: 1.0000\n(based on 1 million deals)",
    "percent": "After 1,000,000 hands:\n" + lines("{name}: {pct:.2f}%") + "\nTotal: 100%",
    "progress": f"{PROGRESS}Hands: 1,000,000\n" + lines("{name}: {p}"),
    "progress of": PROGRESS.replace("hands", "of 1000000 hands") + lines("{name}: {p}"),
    "whole percent": "n = 1e6\n" + lines("{name}: {pct:.0f} %"),
    "unsigned percent": "N=10^6\n" + lines("{name} {pct:.3f}"),
    "rounded counts": "Hands: 1M\n" + lines("{name}: {c:.3e}"),
    "next line": "Running 1000000 simulations...\nDone 50%\n" + lines("{name}\n{p}"),
    "across": f"n,{','.join(SNAKE)}\n1000000," + lines("{p}", joint=","),
    "cout": "Simulations: 1000000\n" + lines("P({name}) = {p:.3g}"),
    "java": "numHands = 1000000\n" + lines("Probability of {name} is {p:.4E}"),
    "both": "1000000 hands\n" + lines("{name}  {p:.4f}  {pct:.4f}%"),
    "beside exact": "1000000 hands\nHand  Exact  Simulated\n" + lines("{name}  {x:.6f}  {p:.6f}"),
    "decimal commas": "1000000 hands\n" + lines("{name}: {pct:.3f} %").replace(".", ","),
    "cut short": "1000000 hands\n" + "\n".join(f"{k}: {c // 100 / 100}%" for k, c in RUN.items()),
    "list": f"1000000 hands\n{[c / N for c in COUNTS[::-1]]}",
}


def spans(audit):
    return [(line.low, line.high) for line in audit.lines]


@pytest.mark.parametrize("style", AS_COUNTS)
def test_printed_counts(style):
    assert spans(poker.check_tallies(AS_COUNTS[style])) == [(c, c) for c in COUNTS]


@pytest.mark.parametrize("style", AS_VALUES)
def test_python_values(style):
    assert spans(poker.check_tallies(AS_VALUES[style])) == [(c, c) for c in COUNTS]


@pytest.mark.parametrize("style", AS_SHARES)
def test_printed_shares(style):
    audit = poker.check_tallies(AS_SHARES[style])
    assert (audit.n, audit.off, audit.remark) == (N, [], "")
    assert all(low <= c <= high for c, (low, high) in zip(COUNTS, spans(audit), strict=True))
    assert "rounding" in audit.reading


def test_the_workbook_reads_its_own_tables():
    run = poker.simulate(100_000, seed=2)
    for table in (run.table, run.table.to_string(), run.table.to_csv()):
        assert [line.tally for line in poker.check_tallies(table).lines] == list(run.table["count"])


def test_the_number_of_hands_may_be_a_keyword():
    audit = poker.check_tallies({name: count / N for name, count in RUN.items()}, n=1e6)
    assert spans(audit) == [(c, c) for c in COUNTS]


def test_dropped_zeros_do_not_hide_a_fault():
    shares = [0.0, 0.0, 0.0002, 0.0014, 0.002, 0.004, 0.0211, 0.0475, 0.4226, 0.5012]
    assert poker.check_tallies(shares, n=N).off == ["Straight"]


def test_coarse_shares_rule_out_little():
    assert "print the counts" in poker.check_tallies(AS_SHARES["whole percent"]).advice


def test_shares_typed_to_different_precision_are_not_accused():
    assert poker.check_tallies("0.0002% 0.001% 0.025% 0.14% 0.2% 0.36% 2.1% 4.7% 42% 50%", n=N)


@pytest.mark.parametrize(
    ("tallies", "note"),
    [
        (COUNTS, "Read as counts of 1,000,000 hands, best hand first."),
        (COUNTS[::-1], "worst hand first"),
        (f"Seed: 42\n{PLAIN}", "Not used: 'Seed: 42'."),
        (AS_COUNTS["dotted thousands"], "dots as marking thousands"),
        (without("Royal flush"), "taken as 0: Royal flush"),
        (f"{PLAIN}\nFive of a kind: 3", "Five of a kind was added to Four of a kind"),
        (f"1000 hands\n{lines('{name}: {p}')}", "No count out of 1,000 gives"),
    ],
    ids=range(7),
)
def test_the_result_says_how_it_was_read(tallies, note):
    audit = poker.check_tallies(tallies)
    assert note in audit.reading
    assert note in repr(audit)


@pytest.mark.parametrize("name", NAMES)
def test_a_total_gives_a_missing_tally(name):
    assert spans(poker.check_tallies(without(name), n=N)) == [(c, c) for c in COUNTS]


def test_a_missing_share_is_what_the_others_leave():
    audit = poker.check_tallies({k: f"{c / N:.2%}" for k, c in without("Other").items()}, n=N)
    assert audit.lines[-1].low <= RUN["Other"] <= audit.lines[-1].high < RUN["Other"] + 1000


@pytest.mark.parametrize(
    ("tallies", "n", "message"),
    [
        (without("Other"), None, "no tally for Other"),
        (without("Straight flush"), None, "no tally for Straight flush"),
        (without("Flush", "Straight"), N, "no tally for Flush or Straight"),
        (PLAIN.replace("Full house", "Hut"), None, "no tally for Full house"),
        (PLAIN.replace("Royal flush", "Top hand"), None, "'Top hand: 2' names no kind"),
        (PLAIN.replace("Other", "Poor hands"), None, "no tally for Other"),
        (lines("{name}: {pct:.0f}"), N, "write % after each"),
        (lines("{name}: {p}"), None, "number of hands is needed"),
        (lines("{name}: {pct:.1f}%") + "\nTotal: 100", None, "number of hands is needed"),
        (PROGRESS + lines("{name}: {p}"), None, "number of hands is needed. Give it"),
        ("10 runs\n1000 hands\n" + lines("{name}: {p}"), None, "10 or 1,000"),
        (f"{PLAIN}\nTotal: 900000", None, "if stands for elif"),
        (PLAIN, 2 * N, "in no tally"),
        (f"{PLAIN}\nTotal: 1000000", 5000, "n is 5,000"),
        (f"{PLAIN}\nPair: 7", None, "One pair is given more often"),
        (lines("{name} {c} {e:.0f}"), None, "More than one set"),
        (lines("{name} {p} {x}"), N, "More than one set"),
        (PLAIN + "\n" + PLAIN.replace("251", "252"), None, "More than one set"),
        (PLAIN.replace("1999", "1999 7"), None, "Flush has more numbers"),
        (PLAIN.replace("1999", "-1999"), None, "Flush cannot be negative"),
        (RUN | {"Flush": "lots"}, None, "tally for Flush"),
        (RUN | {"Flush": 1999.5}, None, "tally for Flush"),
        (lines("{name}: 0.0"), N, "divide one whole number"),
        (lines("{name}: {p}").replace("0.50126", "0.9"), N, "add up to 1.39874"),
        ([*COUNTS, 5], None, "none is the total"),
        ([9, 9, 9, 900, 9, 9, 9, 9, 9, 9], None, "first or last"),
        ("0 0 3 4 7 42 95 845 1,002", None, "not 9"),
        ("", None, "No tallies"),
        (None, None, "No tallies"),
        ("Pair\n" * 9000, None, "too long"),
        (COUNTS, 0, "number of hands must be"),
    ],
    ids=range(31),
)
def test_a_doubt_gets_a_message(tallies, n, message):
    with pytest.raises(InputError, match=message):
        poker.check_tallies(tallies, n=n)


@pytest.mark.parametrize(
    "text",
    [
        "20 25 330 500 1700 7425",
        "7425, 1700, 500, 330, 25, 20",
        "Nothing 7425\nOne pair 1700\nFlush 500\nStraight 330\nTrips 25\nStraight flush 20",
        "Mini royal: 2\nStraight flush: 18\n3 of a kind: 25\nStraight: 330\nFlush: 500\n"
        "Pair: 1700\n10,000 three-card hands",
    ],
    ids=range(4),
)
def test_three_card_output(text):
    assert [line.low for line in three_card.check_tallies(text).lines] == [
        20,
        25,
        330,
        500,
        1700,
        7425,
    ]


def test_a_game_without_straights_needs_only_four_tallies():
    assert three_card.check_tallies([25, 520, 1700, 7755], straights=False)


def test_tallies_of_the_other_game_are_refused():
    with pytest.raises(InputError, match="not a hand in this game"):
        three_card.check_tallies(PLAIN)


PIECES = [
    *NAMES[4:],
    "total",
    "hands",
    "expected",
    *["0", "1", "25", "1e999", "0.5", "1,000", "%", ":", "-", ",", "."],
    "\n",
]


@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=16))
def test_any_text_gets_a_verdict_or_a_message(pieces):
    try:
        audit = three_card.check_tallies(" ".join(pieces))
    except InputError as error:
        assert str(error).endswith((".", "?"))
    else:
        assert sum(line.low for line in audit.lines) <= 2 * audit.n
