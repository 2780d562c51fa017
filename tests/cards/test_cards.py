import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import InputError
from helpers.cards import DECK, Card, read_cards


@pytest.mark.parametrize(
    "text", ["10c", "Tc", "tC", "10♣", "10♣\ufe0f", "T♧", "ten of clubs", "10 of Clubs", " 10 C,"]
)
def test_ways_to_write_a_card(text):
    assert read_cards(text) == (Card(10, "c"),)


@pytest.mark.parametrize(
    "hand",
    [
        *["As Kd", "As,Kd", "As, Kd", "AsKd", "As\nKd", "ace of spades, king of diamonds"],
        *[["As", "Kd"], [Card(14, "s"), "K♦"], [51, 45], np.array([51, 45]), "[A♠, K♦]"],
        "['As', 'Kd']",
    ],
)
def test_ways_to_write_a_hand(hand):
    assert read_cards(hand) == (Card(14, "s"), Card(13, "d"))


def test_every_card_reads_back_from_its_symbol_its_name_and_its_index():
    for spell in (repr, lambda card: card.name, lambda card: card.index):
        assert read_cards([spell(card) for card in DECK]) == DECK
    assert read_cards(" ".join(card.name for card in DECK)) == DECK


def test_short_cards_that_follow_one_another_are_not_read_as_words():
    for card in DECK:
        others = [other for other in DECK if other != card]
        for other in others:
            text = "".join("23456789TJQKA"[c.rank - 2] + c.suit for c in (card, other))
            assert read_cards(text) == (card, other)


@pytest.mark.parametrize(
    ("hand", "cause"),
    [
        ("As As Kd 7c 2h", "ace of spades appears twice"),
        ("As 1x Kd 7c 2h", "'1x' is not a card"),
        ("As 11c Kd 7c 2h", "'11c' is not a card"),
        ("As ten of cups", "'ten of cups' is not a card"),
        ("As Kdx", "'Kdx' is not a card"),
        ("As Kd", "needs 5 cards, not 2"),
        ("", "not 0"),
        ("As Kd 2c 3c 4c 5c", "not 6"),
        ([0, 1, 2, 3, 52], "from 0 to 51"),
        ([0, 1, 2, 3, 4.5], "4.5 is not a card"),
        (None, "not a hand"),
    ],
)
def test_a_refusal_names_the_cause(hand, cause):
    with pytest.raises(InputError, match=cause):
        read_cards(hand, fewest=5, most=5)


@given(st.text() | st.text("0123456789tjqkaTJQKAcdhsſK♠ of,"))
def test_any_text_gives_cards_or_a_refusal(text):
    try:
        assert set(read_cards(text)) <= set(DECK)
    except InputError as error:
        assert "card" in str(error) or "deck" in str(error)
