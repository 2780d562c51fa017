"""The casino game: settling the bets of one round, and a game in progress with a bankroll."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from helpers.cards import DECK, Hand
from helpers.kit.engine.experiment import Experiment
from helpers.kit.engine.randomness import Stream
from helpers.kit.inputs import InputError, Number, seed_number, whole_number
from helpers.kit.phrases import counted
from helpers.three_card.pay_tables import House, Payouts
from helpers.three_card.rules import CLASSES, fits, one_colour, outcome_of

MOST_CHIPS = 10**9


class Stakes(NamedTuple):
    """The chips put down before the deal."""

    ante: int
    pair_plus: int = 0
    prime: int = 0


@dataclass(frozen=True, repr=False)
class Round:
    """A finished round."""

    player: Hand
    dealer: Hand
    outcome: str
    winnings: dict[str, int]
    """What each bet won. A loss is negative and a push is 0."""

    @property
    def net(self) -> int:
        """The change in the bankroll."""
        return sum(self.winnings.values())

    def __repr__(self) -> str:
        bets = ", ".join(f"{bet} {signed(chips)}" for bet, chips in self.winnings.items())
        return f"Dealer has {' '.join(map(str, self.dealer))}. {self.outcome}: {bets}."


def signed(chips: int) -> str:
    """A gain or a loss, with its sign.

    >>> signed(1200), signed(0), signed(-5)
    ('+1,200', '0', '−5')
    """
    return f"{chips:+,}".replace("-", "−") if chips else "0"


def settle(player: Hand, dealer: Hand, played: bool, stakes: Stakes, house: House) -> Round:
    """Pay or collect every bet. A fold loses the ante and Pair Plus, but Prime survives it."""
    outcome, results = outcome_of(player, dealer, played)
    winnings = {bet: stakes.ante * result for bet, result in results.items()}
    rung = CLASSES.index(fits(player)[0])
    if played and rung < len(house.ante_bonus):
        winnings["Ante bonus"] = stakes.ante * house.ante_bonus[rung]
    if stakes.pair_plus:
        wins = played and rung < len(house.pair_plus)
        winnings["Pair Plus"] = stakes.pair_plus * (house.pair_plus[rung] if wins else -1)
    if stakes.prime:
        three, six = house.prime
        pays = six if one_colour(player + dealer) else three if one_colour(player) else -1
        winnings["Prime"] = stakes.prime * pays
    return Round(player, dealer, outcome, winnings)


class Game:
    """A seat at the casino table. Deal, then play or fold, as often as the bankroll allows.

    A seed deals the same cards here as in simulate_rounds().

    >>> game = Game(seed=1, bankroll=100)
    >>> hand = game.deal(ante=5)
    >>> game.fold().net, game.bankroll
    (-5, 95)
    """

    def __init__(
        self,
        *,
        seed: int,
        bankroll: Number = 100,
        ante_bonus: Payouts = None,
        pair_plus_pays: Payouts = None,
    ) -> None:
        self.seed = seed_number(seed)
        self.house = House.paying(ante_bonus=ante_bonus, pair_plus=pair_plus_pays)
        self.history = [whole_number(bankroll, "The bankroll", 2, MOST_CHIPS)]
        """The bankroll at the start, and after each round."""
        self.hand: Hand | None = None
        """The player's cards, while they wait for a decision."""
        self.stakes = Stakes(0)
        self.last: Round | None = None
        self._dealer: Hand = ()
        self._deals = _deals(self.seed)

    @property
    def bankroll(self) -> int:
        """The player's chips, counting any that are on the table."""
        return self.history[-1]

    @property
    def is_over(self) -> bool:
        """Whether the bankroll is too small for an ante of 1 and its Play bet."""
        return self.bankroll < 2

    def deal(self, ante: Number = 1, *, pair_plus: Number = 0, prime: Number = 0) -> Hand:
        """Place the bets, and return the player's three cards."""
        if self.hand is not None:
            raise InputError("You already hold cards. Play or fold before the next deal.")
        if self.is_over:
            raise InputError("Too few chips are left for an ante and a Play bet. Start a new game.")
        stakes = Stakes(
            whole_number(ante, "The ante", 1, MOST_CHIPS),
            whole_number(pair_plus, "The Pair Plus bet", 0, MOST_CHIPS),
            whole_number(prime, "The Prime bet", 0, MOST_CHIPS),
        )
        if (needed := sum(stakes) + stakes.ante) > self.bankroll:
            raise InputError(
                f"These bets and a Play bet need {needed:,} chips, and you have {self.bankroll:,}. "
                f"Try an ante of {min(stakes.ante, self.bankroll // 2):,} alone."
            )
        self.stakes = stakes
        self.hand, self._dealer = next(self._deals)
        return self.hand

    def play(self) -> Round:
        """Match the ante with a Play bet, and see the dealer's cards."""
        return self._finish(played=True)

    def fold(self) -> Round:
        """Give up the hand."""
        return self._finish(played=False)

    def _finish(self, *, played: bool) -> Round:
        if self.hand is None:
            raise InputError("You hold no cards. Deal first.")
        self.last = settle(self.hand, self._dealer, played, self.stakes, self.house)
        self.history.append(self.bankroll + self.last.net)
        self.hand = None
        return self.last

    def __repr__(self) -> str:
        rounds = len(self.history) - 1
        return f"<Game: {counted(self.bankroll, 'chip')} after {counted(rounds, 'round')}>"


def _deals(seed: int) -> Iterator[tuple[Hand, Hand]]:
    """The player's and the dealer's cards, round after round, in the sampling engine's order."""
    at_once = 256
    for chunk in count():
        stream = Stream(seed, chunk)
        for _ in range(Experiment.chunk_size // at_once):
            for indexes in stream.draws(6, len(DECK), at_once).T.tolist():
                cards = tuple(DECK[index] for index in indexes)
                yield cards[:3], cards[3:]
