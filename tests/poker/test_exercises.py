"""Unusual right answers and typical wrong ones, all model-written."""

import random
from collections import Counter
from math import ceil, comb, log
from pathlib import Path

import pytest

from helpers.poker.exercises import EXERCISES, solution
from tests.kit.checking.answers import judged

FINISHED = (Path(__file__).parents[1] / "assignments/finished/poker.py").read_text("utf-8")
DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
NAMES = {"random": random, "Counter": Counter, "comb": comb, "ceil": ceil, "log": log, "deck": DECK}
SUITED = "max(Counter(card[1] for card in {}).values())"
SHARE = f"sum({SUITED.format('random.sample(deck, 5)')} >= 3 for _ in range(n)) / n"
LINES = "for kind in KINDS: print(kind, {})"


def verdict(header, body):
    """The verdict on one function, put in place of its namesake in the finished program."""
    source = FINISHED.partition("if __name__")[0] + "right = classify\n"
    source += f"def {header}:\n " + body.replace("\n", "\n ")
    return judged(EXERCISES, source, header.partition("(")[0], **NAMES | {"deck": DECK[:]})


@pytest.mark.parametrize("name", EXERCISES.exercises)
def test_the_solution_passes_when_pasted_into_the_notebook(name):
    assert judged(EXERCISES, solution(name).plain, **NAMES)


def test_a_milestone_is_not_given_away():
    assert "def " not in solution("classify").plain


RIGHT = [
    ("has_ace(hand)", "return 'A' in ''.join(hand)"),
    ("is_flush_draw(hand)", "hand.sort(key=lambda c: c[1])\n"
     "return (hand[0][1] == hand[3][1]) != (hand[1][1] == hand[4][1])"),
    ("chance_of_aces(k)", "return comb(5, k) * comb(47, 4 - k) / comb(52, 4)"),
    ("chance_of_aces(k)", "from fractions import Fraction\n"
     "return Fraction(comb(4, k) * comb(48, 5 - k), comb(52, 5))"),
    ("estimate_shared_suit(n)", f"random.seed(5)\nreturn {SHARE}"),
    ("deals_needed(p, sure)", "n = 0\nwhile 1 - (1 - p) ** n < sure: n += 1\nreturn n"),
    ("make_deck()", "return tuple(r + s for s in 'shdc' for r in RANKS)"),
    ("shuffle(cards)", "return sorted(cards, key=lambda card: random.random())"),
    ("shuffle(c)", "for _ in range(300):\n i = int(random.random() * len(c))\n"
     " c[0], c[i] = c[i], c[0]"),
    ("deal()", "hand = set()\nwhile len(hand) < 5: hand.add(random.choice(DECK))\nreturn hand"),
    ("classify(hand)", "return right(hand).replace('Other', 'High card').title()"),
    ("count_hands(n)", "counts = dict.fromkeys(KINDS, 0)\n"
     "for _ in range(n): counts[classify(deal())] += 1\nreturn counts"),
    ("report(counts)", "print('Straight from the deck: 10 kinds')\nfor kind in KINDS[::-1]:\n"
     " print(f'{counts.get(kind, 0) / sum(counts.values()):.5%} {kind.upper()}')"),
    *(("report(counts)", f"for k in KINDS:\n p = counts[k] / counts.total()\n print(f{form!r})")
      for form in ["{k:.<20}{p:.3e}", "{k:-<20}{p:.5%}", "{k},{counts[k]},{p}", "{k}\n{p}",
                   "{k}:\n  count {counts[k]}\n  share {p}", "\x1b[1m{k}\x1b[0m{p:.8f}"]),
    ("report(counts)", "for k in KINDS: print(k.title().replace(' ', '').replace('Four', '4 '),"
     " f'{counts[k] / counts.total():.8f}'.replace('.', ','))"),
]  # fmt: skip

WRONG = [
    ("has_ace(hand)", "for card in hand: return card[0] == 'A'", "first card"),
    ("has_ace(hand)", "return 'A' in hand", "never finds"),
    ("has_ace(hand)", "if 'A' in ''.join(hand): return True", "without a return"),
    ("has_ace(hand)", "return 'A' not in ''.join(hand)", "True where"),
    ("has_ace(hand)", "return 'Ac' or 'Ad' or 'Ah' or 'As' in hand", "a whole test"),
    ("has_ace(hand)", "return 'Ac' in hand", None),
    ("is_flush_draw(hand)", f"return {SUITED.format('hand')} >= 4", "finished flush"),
    ("is_flush_draw(hand)", "return [c[1] for c in hand].count(hand[0][1]) == 4", "odd one out"),
    ("chance_of_aces(k)", "return comb(4, k) * comb(48, 5 - k)", "number of hands"),
    ("chance_of_aces(k)", "return comb(5, k) * 12 ** (5 - k) / 13**5", "independent"),
    ("chance_of_aces(k)", "return round(comb(4, k) * comb(48, 5 - k) / 2598960, 3)", "not round"),
    ("estimate_shared_suit(n)", f"return {SHARE.replace('>=', '==')}", "exactly three"),
    ("estimate_shared_suit(n)", f"return {SHARE.replace('sample(deck, ', 'choices(deck, k=')}",
     "twice"),
    ("estimate_shared_suit(n)", f"return 100 * {SHARE}", "percentage"),
    ("estimate_shared_suit(n)", f"return round({SHARE}, 2)", "not round"),
    ("estimate_shared_suit(n)", f"return {SHARE.replace('(n)', '(1, n)')}", "one hand too few"),
    ("estimate_shared_suit(n)", f"return 2 * {SHARE}", None),
    ("estimate_shared_suit(n)", "return 0.371", "does not deal n"),
    ("deals_needed(p, sure)", "return ceil(sure / p)", "do not add"),
    ("deals_needed(p, sure)", "return int(log(1 - sure) / log(1 - p))", "one deal short"),
    ("deals_needed(p, sure)", "return ceil(log(1 - sure) / log(1 - p)) + 1", "1 too large"),
    ("deals_needed(p, sure)", "n = 0\nwhile 1 - (1 - p) ** n <= sure: n += 1\nreturn n", "equals"),
    ("make_deck()", "return []", None),
    ("make_deck()", "return list(RANKS * 4)", None),
    ("make_deck()", "return list(''.join(DECK))", "into characters"),
    ("make_deck()", "return DECK + DECK", None),
    ("make_deck()", "deck.extend(DECK)\nreturn deck[52:]", "its last call"),
    ("make_deck()", "return [s + r for r in RANKS for s in 'cdhs']", "suit first"),
    ("make_deck()", "return [c.replace('T', '10') for c in DECK]", "ten is T"),
    ("make_deck()", "return DECK[:48]", "whole ranks"),
    ("shuffle(c)", "for i in range(len(c)):\n j = random.randrange(len(c))\n"
     " c[i], c[j] = c[j], c[i]", "any position"),
    ("shuffle(c)", "for i in range(1, len(c)):\n j = random.randrange(i)\n"
     " c[i], c[j] = c[j], c[i]", "stay where"),
    ("shuffle(c)", "c = random.sample(c, len(c))", "as it was"),
    ("shuffle(c)", "for i in range(len(c)): c[i] = random.choice(c)", "loses others"),
    ("deal()", "return random.choices(DECK, k=5)", "more than once"),
    ("deal()", "random.seed(1)\nreturn random.sample(DECK, 5)", "seed"),
    ("deal()", "return make_deck()[:5]", "not been shuffled"),
    ("deal()", "shuffle(DECK)\nreturn [DECK.pop() for _ in range(5)]", "uses up"),
    ("deal()", "return random.sample(DECK[:-1], 5)", "out of its reach"),
    ("classify(hand)", "return right(hand).replace('Royal', 'Straight')", "royal flush"),
    ("classify(hand)", "r = [RANKS.index(c[0]) for c in hand]\nif max(r) - min(r) == 4 and "
     "2 < len(set(r)) < 5: return 'Straight'\nreturn right(hand)", "repeated"),
    ("classify(hand)", "if {c[0] for c in hand} != set('A2345'): return right(hand)\n"
     "return 'Straight flush' if right(hand) == 'Flush' else 'Straight'", "A-2-3-4-5"),
    ("count_hands(n)", "return Counter(classify(deal()) for _ in range(1, n))", "one hand too few"),
    ("classify(hand)", "return right(hand).replace('Full house', 'Flush')", "in place of"),
    ("classify(hand)", "return 'Other' if 'As' in hand else right(hand)", None),
    ("count_hands(n)", "return {classify(deal()): n}", "outside the loop"),
    ("count_hands(n)", "return {classify(deal()): 1 for _ in range(n)}", "past 1"),
    ("report(counts)", LINES.format("counts[kind]"), "prints the counts"),
    ("report(counts)", LINES.format("counts[kind] / 1_000_000"), "fixed number"),
    ("report(counts)", LINES.format("round(counts[kind] / counts.total(), 4)"), "too few decimal"),
    ("report(counts)", "for k in counts: print(k, counts[k] / counts.total())", "never dealt"),
]  # fmt: skip


@pytest.mark.parametrize(("header", "body"), RIGHT, ids=[answer[0] for answer in RIGHT])
def test_an_unusual_right_answer_passes(header, body):
    result = verdict(header, body)
    assert result, result


@pytest.mark.parametrize(("header", "body", "cause"), WRONG, ids=[f"{a}-{c}" for a, _, c in WRONG])
def test_a_typical_wrong_answer_is_told_why(header, body, cause):
    result = verdict(header, body)
    assert result.status == "wrong"
    assert result.cause is None if cause is None else cause in str(result.cause), result


@pytest.mark.parametrize(
    ("start", "status"), [("dict.fromkeys(KINDS, 0)", "correct"), ("{}", "wrong")]
)
def test_a_report_gets_the_kind_of_dictionary_that_count_hands_gives(start, status):
    body = LINES.format("counts[kind] / sum(counts.values())")
    source = f"{FINISHED.partition('if __name__')[0]}def count_hands(n): return {start}\n"
    assert judged(EXERCISES, f"{source}def report(counts):\n {body}", "report").status == status
