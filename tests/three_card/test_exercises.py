"""Unusual right answers and typical wrong ones, all model-written."""

import ast
import runpy
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import combinations
from pathlib import Path

import nbformat
import pytest

from helpers import three_card
from helpers.cards import read_cards
from helpers.kit.checking.exercise import Exercises
from helpers.kit.resources import NOTEBOOKS
from helpers.three_card import _mistakes as hands
from helpers.three_card.exercises import EXERCISES, check, milestones, solution
from tests.kit.checking.answers import judged

FINISHED = Path(__file__).parents[1] / "assignments/finished/three_card.py"
GIVEN = runpy.run_path(str(FINISHED)) | {
    "ranks": hands.ranks,
    "read_cards": read_cards,
    "Fraction": Fraction,
    "three_card": three_card,
    "won": lambda pays: sum(map(int.__mul__, [48, 52, 720, 1096, 3744], pays)),
    "pile": list(range(52)),
}
slow = partial(pytest.param, marks=pytest.mark.exhaustive)
PARAMETERS = {
    "rank_and_suit": "card",
    "card_name": "card",
    "deal": "",
    "winner": "a, b",
    "index_of": "name",
    "side_bet_edge": "pays",
}


def verdict_on(name, expression):
    """An answer may use the finished program, whose functions keep their names."""
    source = f"answer = lambda {PARAMETERS.get(name, 'hand')}: {expression}"
    notebook = GIVEN | {"pile": list(range(52))}
    exec(source, notebook)
    return check(notebook["answer"], name)


@pytest.mark.parametrize("name", EXERCISES.exercises)
def test_the_solution_passes_when_pasted_into_the_notebook(name):
    verdict = judged(EXERCISES, solution(name).plain)
    assert verdict, verdict
    if name == "my_strategy":
        assert "686689/20358520, or 3.373%. No strategy does better." in verdict.message


def test_the_milestones_follow_the_lessons_rules():
    for (hand,) in milestones.some_hands():
        assert hands.classify(hand) == three_card.classify(hand)
        assert hands.top_card(hand) // 4 + 2 == three_card.strength(hand).ranks[0]
    for player, dealer in milestones.duels():
        ours, theirs = three_card.strength(player), three_card.strength(dealer)
        right = "Player" if ours > theirs else "Dealer" if ours < theirs else "Tie"
        assert hands.winner(player, dealer) == right
        assert len({*player, *dealer}) == 6


def test_the_finished_programs_whole_output_can_be_pasted(capsys, monkeypatch):
    monkeypatch.setitem(GIVEN["main"].__globals__, "DEALS", 5000)
    GIVEN["main"]()
    assert three_card.check_tallies(capsys.readouterr().out)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("rank_and_suit", "[card >> 2, card & 3]"),
        ("card_name", "card_name(card).upper().replace('TEN', '10')"),
        ("deal", "[set(hand) for hand in deal()]"),
        ("deal", "(random.shuffle(pile), (sorted(pile[0:6:2]), tuple(pile[1:6:2])))[1]"),
        ("classify", "classify(hand).title().replace(' ', '_').replace('Pair', 'One pair')"),
        ("top_card", "sorted(hand, key=in_order(hand).index)[0]"),
        ("winner", "{'Tie': 'Draw'}.get(winner(a, b), winner(a, b).lower() + ' wins!')"),
        ("index_of", "read_cards(name)[0].index"),
        ("kicker", "hand[0] // 4 ^ hand[1] // 4 ^ hand[2] // 4"),
        ("is_mini_royal", "min(hand) >= 40 and len({card % 4 for card in hand}) == 1"),
        ("side_bet_edge", "Fraction(16440 - won(pays), 22100)"),
        ("side_bet_edge", "three_card.pair_plus_edge(pays)"),
        slow("my_strategy", "strength(hand) >= (0, [10, 5, 0])"),
        slow("my_strategy", "three_card.value_of_playing(hand) > -1"),
        slow("my_strategy", "three_card.strength(hand) >= three_card.strength('Qs 6h 4d')"),
    ],
)
def test_other_correct_answers_pass(name, answer):
    verdict = verdict_on(name, answer)
    assert verdict, verdict


@pytest.mark.parametrize(
    ("name", "answer", "cause"),
    [
        ("rank_and_suit", "(card / 4, card % 4)", "keeps the fraction"),
        ("rank_and_suit", "(card % 13, card // 13)", "suit by suit"),
        ("card_name", "RANKS[card // 4] + 'of' + SUITS[card % 4]", "needs a space"),
        ("card_name", "(RANKS[card // 4], 'of', SUITS[card % 4])", "tuple"),
        ("card_name", "print(card_name(card))", "It prints"),
        ("deal", "(random.sample(range(52), 3), random.sample(range(52), 3))", "same one"),
        ("deal", "((six := random.sample(range(52), 6))[:3], six[2:5])", "always share"),
        ("deal", "[hand := deal()[0], hand]", "always share"),
        ("deal", "[random.choices(range(52), k=3) for _ in 'ab']", "from all 52"),
        ("deal", "[[card + 1 for card in hand] for hand in deal()]", "up to 52"),
        ("deal", "((six := random.sample(range(51), 6))[:3], six[3:])", "out of its reach"),
        ("deal", "[hand[0:2] for hand in deal()]", "stops before its end"),
        ("deal", "random.sample(range(52), 6)", "one list"),
        ("deal", "(random.seed(1), deal())[1]", "same result every time"),
        ("deal", "[[pile.pop() for _ in range(3)] for _ in 'ab']", "uses up"),
        ("classify", "classify(hand).replace('Three of a kind', 'Pair')", "stricter test"),
        ("classify", "three_card.classify(hand, straights=False)", "never finds a straight"),
        ("top_card", "sorted(hand)[-1]", "always gives the highest"),
        ("top_card", "top_card(hand) // 4", "not its index"),
        ("winner", "'Player' if strength(a) > strength(b) else 'Dealer'", "tie to the dealer"),
        ("winner", "winner(b, a)", "the loser"),
        ("index_of", "read_cards(name)[0].index + 8", "from 2"),
        ("index_of", "str(read_cards(name)[0].index)", "gives text"),
        ("kicker", "hand[2] // 4", "last card"),
        ("kicker", "ranks(hand)[2]", "highest rank"),
        ("is_mini_royal", "ranks(hand) == [10, 11, 12]", "suits match"),
        ("is_mini_royal", "hand[1] - hand[0] == hand[2] - hand[1] == 4 < hand[0] - 35", "order"),
        slow("is_mini_royal", "classify(hand) == 'Straight flush' and max(hand) > 47", "A-2-3"),
        ("side_bet_edge", "(won(pays) - 16440) / 22100", "what the player wins"),
        ("side_bet_edge", "1 - won(pays) / 22100", "handed back"),
        ("side_bet_edge", "round((16440 - won(pays)) / 22100, 4)", "Do not round"),
        ("my_strategy", "'play'", "gives text"),
        ("my_strategy", "hand[3] > 40", "past the end"),
        slow("my_strategy", "ranks(hand)[::-1] >= [10, 4, 2]", "folds a pair or a flush or"),
        slow("my_strategy", "strength(hand) < (0, [10, 4, 2])", "True means play"),
        slow("my_strategy", "classify(hand) != 'High card' or max(hand) > 47", "too few"),
        ("my_strategy", "strength(hand) >= (0, [10, 1, 0])", "Q-3-2 or better, which is too many"),
    ],
)
def test_typical_wrong_answers_have_their_cause_named(name, answer, cause):
    verdict = verdict_on(name, answer)
    assert verdict.status == "wrong"
    assert cause in verdict.cause


@pytest.mark.parametrize(
    ("name", "answer", "message"),
    [
        ("deal", "((six := sorted(random.sample(range(52), 6)))[:3], six[3:])", "equally"),
        ("deal", "(lambda i: ((pile * 2)[i:][:3], (pile * 2)[i:][3:6]))(deal()[0][0])", "74%"),
        ("winner", "winner(a, b) == 'Player'", "True"),
        ("side_bet_edge", "'2.3%'", "2.3%"),
    ],
)
def test_other_wrong_answers_get_no_cause(name, answer, message):
    verdict = verdict_on(name, answer)
    assert (verdict.status, verdict.cause) == ("wrong", None)
    assert message in verdict.message


@pytest.mark.parametrize("name", sorted(EXERCISES.by_name.keys() - {"deal", "my_strategy"}))
def test_the_cases_tell_every_misconception_from_the_rest(name):
    judge = EXERCISES.by_name[name].judge
    cases = list(judge.cases())
    versions = [judge.solution, *judge.misconceptions.values()]
    answers = {repr([version(*case) for case in cases]) for version in versions}
    assert len(answers) == len(versions)


@pytest.mark.exhaustive
def test_a_poor_strategy_still_gets_its_exact_edge_and_its_worst_mistake():
    verdict = check(lambda hand: True, "my_strategy")
    assert "1947749/25448150, or 7.654%" in verdict.message
    assert "7,200 hands wrongly. The most costly mistake is to play" in verdict.message
    assert "plays every hand" in verdict.cause


def with_the_lessons_value(bonus):
    """The verdict on the strategy that the lesson invites, with this bonus for a straight."""
    cells = nbformat.read(NOTEBOOKS / "02_three_card_poker.ipynb", 4).cells
    code = ast.parse("\n".join(cell.source for cell in cells if cell.cell_type == "code"))
    needed = ("def ", "from ", "DECK =", "HANDS =", "CLASSES =", "QUEEN_HIGH =", "STRENGTHS =")
    notebook = {"BONUS": {"Straight flush": 5, "Three of a kind": 4, "Straight": bonus}}
    exec("\n".join(s for s in map(ast.unparse, code.body) if s.startswith(needed)), notebook)
    exec("def my_strategy(hand): return value_of_playing(hand) > -1", notebook)
    hers = notebook["value_of_playing"]
    seconds = 10 if bonus == 1 else 1
    verdict = replace(EXERCISES.by_name["my_strategy"], seconds=seconds).verdict_on(
        notebook["my_strategy"]
    )
    assert notebook["value_of_playing"] is hers
    return verdict


def test_a_strategy_may_use_the_lessons_value_of_playing():
    assert "No strategy does better" in with_the_lessons_value(bonus=1).message


@pytest.mark.exhaustive
def test_no_table_stands_in_for_a_value_of_playing_that_differs():
    assert "too slow" in with_the_lessons_value(bonus=2).message


def test_a_strategy_that_visits_every_dealers_hand_is_told_that_it_is_too_slow():
    def my_strategy(hand):
        rest = [card for card in range(52) if card not in hand]
        return sum(sum(dealer) < sum(hand) for dealer in combinations(rest, 3)) > 6000

    impatient = Exercises(replace(EXERCISES.by_name["my_strategy"], seconds=0.2))
    assert "may be right, but is too slow" in impatient.check(my_strategy).message
