from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest

from helpers import InputError, three_card
from helpers.cards import read_cards
from helpers.three_card import edge, rounds
from helpers.three_card.casino import Stakes, settle
from helpers.three_card.pay_tables import House

HOUSE = House.paying()
BEST = rounds.Rounds.following("optimal", HOUSE)


@pytest.mark.parametrize(
    ("player", "dealer", "played", "ante", "play", "bonus", "pair_plus", "prime"),
    [
        ("5c 3d 2h", "Jc Td 8h", True, 10, 0, None, -3, -2),
        ("Kc 3d 2h", "Qc 3h 2d", True, 10, 10, None, -3, -2),
        ("Jc Td 8h", "Qc 3h 2d", True, -10, -10, None, -3, -2),
        ("Kc 9d 2h", "Kd 9h 2c", True, 0, 0, None, -3, -2),
        ("Jc 9d 2h", "Jd 9h 2c", True, 10, 0, None, -3, -2),
        ("4c 5d 6h", "9c 9d 9h", True, -10, -10, 10, 18, -2),
        ("4c 4d 4h", "7c 3d 2h", True, 10, 0, 40, 90, -2),
        ("4h 5h 6h", "Ac Ad 2h", True, 10, 10, 50, 120, 6),
        ("4s 5s 9s", "Ac Kc 2s", True, 10, 10, None, 12, 8),
        ("4s 4c 9d", "Ac Kc 2s", True, 10, 10, None, 3, -2),
        ("4h 5h 6h", "Ad 9d 2h", False, -10, None, None, -3, 8),
        ("4h 7d 9h", "5c 3c 2s", False, -10, None, None, -3, 6),
    ],
)
def test_every_way_to_settle(player, dealer, played, ante, play, bonus, pair_plus, prime):
    result = settle(read_cards(player), read_cards(dealer), played, Stakes(10, 3, 2), HOUSE)
    due = {"Ante": ante, "Play": play, "Ante bonus": bonus, "Pair Plus": pair_plus, "Prime": prime}
    assert result.winnings == {bet: chips for bet, chips in due.items() if chips is not None}


@pytest.mark.parametrize(
    "n", [4000, pytest.param(rounds.Rounds.chunk_size + 4000, marks=pytest.mark.exhaustive)]
)
def test_the_playable_game_matches_its_fast_twin_and_the_exact_edge(n):
    game, cutoff = three_card.Game(seed=3, bankroll=10**6), three_card.strength("Qs 6h 4d")
    lost = np.zeros(3, int)
    for _ in range(n):
        hand = game.deal(1, pair_plus=1, prime=1)
        result = game.play() if three_card.strength(hand) >= cutoff else game.fold()
        side_bets = [result.winnings["Pair Plus"], result.winnings["Prime"]]
        lost -= [result.net - sum(side_bets), *side_bets]
    table = three_card.simulate_rounds(n, seed=3).table
    assert table["estimate"].tolist() == list(lost / n)
    assert game.bankroll == 10**6 - lost.sum()
    assert (abs(table["estimate"] - table["exact"]) < table["high"] - table["low"]).all()


@pytest.mark.parametrize("strategy", ["optimal", "always", lambda hand: hand[2] >= 48])
@pytest.mark.parametrize("n", [10**6, pytest.param(10**7, marks=pytest.mark.exhaustive)])
def test_many_rounds_agree_with_the_exact_edges(strategy, n):
    settings = {"strategy": strategy, "ante_bonus": "5-3-1", "pair_plus_pays": "40-30-6-3-1"}
    table = three_card.simulate_rounds(n, seed=1, **settings).table
    assert table.loc["Ante", "exact"] == float(three_card.house_edge(strategy, ante_bonus="5-3-1"))
    # An interval is four standard errors wide.
    assert (abs(table["estimate"] - table["exact"]) < table["high"] - table["low"]).all()


def test_a_lambda_strategy_runs_on_other_processes():
    settings = {"n": 140_000, "seed": 1, "strategy": lambda hand: hand[2] >= 44}
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        shared = three_card.simulate_rounds(**settings, executor=pool)
    assert shared.history.equals(three_card.simulate_rounds(**settings).history)


@pytest.mark.parametrize(
    ("bets", "cause"),
    [
        ({"ante": 0}, "The ante must be"),
        ({"ante": 2.5}, "The ante must be"),
        ({"ante": "lots"}, "The ante must be"),
        ({"pair_plus": -1}, "The Pair Plus bet must be"),
        ({"prime": float("nan")}, "The Prime bet must be"),
        ({"ante": 51}, "need 102 chips, and you have 100. Try an ante of 50"),
        ({"ante": 50, "prime": 1}, "need 101 chips"),
    ],
)
def test_a_refused_bet_changes_nothing(bets, cause):
    game = three_card.Game(seed=1)
    with pytest.raises(InputError, match=cause):
        game.deal(**bets)
    assert game.history == [100]
    assert game.deal(50) == three_card.Game(seed=1).deal()


def test_moves_out_of_turn_are_refused():
    game = three_card.Game(seed=1, bankroll=2)
    for move in (game.play, game.fold):
        with pytest.raises(InputError, match="Deal first"):
            move()
    game.deal()
    with pytest.raises(InputError, match="Play or fold"):
        game.deal()
    game.fold()
    assert repr(game) == "<Game: 1 chip after 1 round>"
    with pytest.raises(InputError, match="Too few chips"):
        game.deal()


@pytest.mark.parametrize("seed", range(10))
def test_betting_everything_never_leaves_a_debt(seed):
    game = three_card.Game(seed=seed, bankroll=21)
    while not game.is_over and len(game.history) < 200:
        game.deal(game.bankroll // 2, prime=game.bankroll % 2)
        game.play()
    assert min(game.history) >= 0


def test_more_rounds_continue_the_same_players():
    crowd = rounds.Crowd(BEST, seed=1)
    short, long = crowd.after(100), crowd.after(1000)
    assert long.winnings.shape == (200, 101)
    assert (long.winnings[:, :11] == short.winnings[:, ::10]).all()
    first = three_card.simulate_rounds(1000, seed=1).table.loc["Ante", "estimate"]
    assert long.winnings[0, -1] == round(-1000 * first)
    chance = rounds.chance_of_being_ahead(edge.round_chances(BEST.plays, HOUSE.ante_bonus), 1000)
    assert (long.winnings[:, -1] > 0).mean() == pytest.approx(chance, abs=0.1)


def test_an_interrupted_crowd_still_gives_its_seeds_fortunes(monkeypatch):
    crowd, players = rounds.Crowd(BEST, seed=1), iter(range(50, -1, -1))

    def deal_until_interrupted(stream, size):
        if not next(players):
            raise KeyboardInterrupt
        return rounds.deal_rounds(stream, size)

    crowd.after(10)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(rounds, "deal_rounds", deal_until_interrupted)
        crowd.after(100)
    assert (crowd.after(100).winnings == rounds.Crowd(BEST, seed=1).after(100).winnings).all()


def test_a_crowd_remembers_a_huge_bonus():
    rules = {"ante_bonus": "10000-200-126"}
    crowd = rounds.Crowd(rounds.Rounds.following("optimal", House.paying(**rules)), seed=1)
    loss = three_card.simulate_rounds(3001, seed=1, **rules).table.loc["Ante", "estimate"]
    assert crowd.after(3001).winnings[0, -1] == round(-3001 * loss)


@pytest.mark.parametrize("n", [1, 2, 10, 100, 3000])
def test_the_chance_of_being_ahead_matches_adding_one_round_at_a_time(n):
    chances = edge.round_chances(BEST.plays, HOUSE.ante_bonus)
    totals = np.ones(1)
    for _ in range(n):
        totals = np.convolve(totals, [float(chances.get(antes, 0)) for antes in range(-2, 8)])
    assert rounds.chance_of_being_ahead(chances, n) == pytest.approx(totals[2 * n + 1 :].sum())
