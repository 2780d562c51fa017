import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import InputError, three_card
from helpers.cards import read_cards
from helpers.three_card.hands import Showdown, seat


def table_of(*hands):
    return Showdown(tuple(seat(i, read_cards(hand)) for i, hand in enumerate(hands, 1)), seed=0)


@given(cards=st.integers(3, 7), seed=st.integers(0, 10**6))
def test_a_full_table_shares_one_deck(cards, seed):
    seats = three_card.showdown(52 // cards, seed=seed, cards=cards).seats
    assert len({card for seat in seats for card in seat.cards}) == 52 // cards * cards
    assert all(set(seat.best) <= set(seat.cards) for seat in seats)
    assert {len(set(seat.best)) for seat in seats} == {min(cards, 5)}


@pytest.mark.parametrize(
    ("hands", "verdict"),
    [
        (["Kh 8h 2h", "Ac 2d 3s"], "Player 2 wins. Straight: three high"),
        (["9c 9d 5h", "9h 9s 4c"], "Player 1 wins. Pair: nines with a five"),
        (["Kh 8c 2d", "Qh 8h 3d", "Ks 8d 2c"], "Players 1 and 3 tie. High card: King"),
        (["4h 5c 6d", "4c 5d 6h", "4d 5h 6c"], "Players 1, 2 and 3 tie. Straight: six high"),
        (["Ac 2d 3s 4h", "Kc Kd Qs Qh"], "Player 1 wins. Straight: four high"),
        (["Kh 8h 7h 6h 2h", "Ac 2d 3s 4d 5d"], "Player 1 wins. Flush: king high"),
        (["Ac Ad 9s 8s 7d 3c 2c", "Ah As 9d 8d 7c 4c 3d"], "Players 1 and 2 tie. One pair: aces"),
    ],
)
def test_who_wins(hands, verdict):
    table = table_of(*hands)
    assert table.verdict == verdict
    assert repr(table).endswith(verdict)


@pytest.mark.parametrize(
    ("players", "cards", "cause"),
    [
        (18, 3, "need 54 cards, and it has 52. Try 17 players"),
        (8, 7, "Try 7 players"),
        (0, 3, "number of players"),
        (2.5, 3, "number of players"),
        (2, 2, "from 3 to 7"),
        (2, 8, "from 3 to 7"),
    ],
)
def test_impossible_tables_are_refused(players, cards, cause):
    with pytest.raises(InputError, match=cause):
        three_card.showdown(players, seed=1, cards=cards)
