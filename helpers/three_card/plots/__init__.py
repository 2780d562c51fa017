"""The three-card poker lesson's pictures of cards. charts.py has its pictures of numbers."""

from collections.abc import Iterable
from math import ceil
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch

from helpers.cards import Cards, Hand, read_cards
from helpers.kit.figures.cards import CARD_HEIGHT, card_table, draw_hand
from helpers.kit.figures.picture import Margins, Picture, new_picture
from helpers.kit.figures.style import BLUE, GREEN, GREY, INK, ORANGE, PALE, PAPER, RED, styled
from helpers.kit.inputs import InputError, Number, one_of, quoted, whole_number
from helpers.kit.phrases import counted, one_in
from helpers.three_card.casino import Game, signed
from helpers.three_card.hands import STANDARD, Showdown, Variant, arranged, describe, is_prime
from helpers.three_card.pay_tables import PAIR_PLUS
from helpers.three_card.plots.charts import evening_and_year, play_or_fold
from helpers.three_card.rounds import simulate_rounds
from helpers.three_card.rules import CLASSES, fits
from helpers.three_card.simulation import exact_counts, simulate

__all__ = ["evening_and_year", "ladder", "play_or_fold", "six_hands"]

WIDTH, HEIGHT = 9.7, 4.1
_LADDER_LEFT = 4.2
_LABEL, _GAP = 0.24, 0.07
_APART, _OVERLAPPING = 1.05, 0.5
_GOLD, _FELT = "#ffe9a8", "#14573c"
_EXAMPLES = ["9h 8h 7h", "Qs Qd Qc", "6c 5d 4s", "Kd 8d 3d", "Jh Jc 5s", "Kh 9c 2d"]


def _surface(title: str, *, caption: str, alt: str) -> tuple[Picture, Axes]:
    """A picture with no axes to be seen, and WIDTH by HEIGHT inches to draw on."""
    margins = Margins(left=0.15, right=0.15, bottom=0.1, top=0.8)
    picture = new_picture(title, caption=caption, alt=alt, margins=margins)
    ax = picture.add_subplot()
    card_table(ax, WIDTH, HEIGHT)
    return picture, ax


def _draw_box(ax: Axes, x: float, y: float, width: float, height: float, **look: Any) -> None:
    """Draw a rounded box with its lower left corner at (x, y)."""
    rounding = "round,pad=0,rounding_size=0.08"
    ax.add_artist(FancyBboxPatch((x, y), width, height, rounding, clip_on=False, **look))


@styled()
def six_hands() -> Picture:
    """One example of each class of hand, with its count and odds.

    >>> six_hands().title
    'With three cards, a straight beats a flush'
    """
    counts = exact_counts(STANDARD)
    picture, ax = _surface(
        "With three cards, a straight beats a flush",
        caption=f"The six classes, best first, and their shares of the {counts.sum():,} hands",
        alt="Six three-card hands, from a straight flush to a high card, each with its odds.",
    )
    for i, (name, cards, count) in enumerate(zip(CLASSES, _EXAMPLES, counts, strict=True)):
        x, y = 4.95 * (i // 3), 2.82 - 1.38 * (i % 3)
        draw_hand(ax, read_cards(cards), x, y, scale=0.86, step=1.05)
        ax.text(x + 2.82, y + 0.85, name, weight="bold", size=15)
        ax.text(x + 2.82, y + 0.5, f"{count:,} hands")
        ax.text(x + 2.82, y + 0.17, one_in(count / counts.sum()), color=GREY)
    return picture


@styled()
def ladder(
    hand: Cards,
    *,
    straights: bool = True,
    duplicates: bool = False,
    order: Iterable[str] | None = None,
    tests: int | None = None,
) -> Picture:
    """Draw a hand beside the if/elif ladder, lit up as far as the test that fires.

    order names the classes from the top rung down. tests stops the ladder after so many tests.

    >>> ladder("Kc Ad 2h").title
    'High card: Ace of Diamonds'
    """
    rules = Variant(straights, duplicates)
    cards, rungs = rules.read(hand), _rungs(order, rules)
    passed = fits(cards, rules.straights)
    fires = next(i for i, rung in enumerate(rungs) if rung in passed)
    done = fires + 1 if tests is None else whole_number(tests, "The number of tests", 0, 6)
    right = rungs[fires] == passed[0]
    if done == fires == len(rungs) - 1:
        title = "No test has fired, so else is next"
    elif done <= fires:
        title = f"Test {done + 1} is next. Will it fire?"
    elif right:
        title = describe(cards, straights=straights, duplicates=duplicates)
    else:
        title = f"Wrong: this ladder says “{rungs[fires]}” for “{passed[0]}”"
    lit = counted(min(done, fires + 1), "rung")
    names = ", ".join(card.name for card in cards)
    picture, ax = _surface(
        title,
        caption=names + (" · prime: all one colour" if is_prime(cards, duplicates=True) else ""),
        alt=f"{names}, beside an if/elif ladder with {lit} lit. {title}",
    )
    _draw_cards_and_numbers(ax, cards)
    for i, rung in enumerate(rungs):
        if done <= min(i, fires):
            result, ink, fill = ("← next", BLUE, PAPER) if i == done else ("", GREY, PAPER)
        elif i < fires:
            result, ink, fill = "✗ False", INK, PALE
        elif i == fires:
            result, ink, fill = "✓ fires", GREEN if right else RED, _GOLD
        else:
            missed = rung in passed and rung != "High card"
            result, ink, fill = "true, too late" if missed else "not reached", GREY, PAPER
        _draw_rung(ax, rung, i, result, ink, fill)
    return picture


def _rungs(order: Iterable[str] | None, rules: Variant) -> list[str]:
    if order is None:
        return rules.possible
    rungs = [one_of(name, "Each rung", CLASSES) for name in order]
    if sorted(rungs) != sorted(rules.possible) or rungs[-1] != "High card":
        raise InputError(
            f"The order must name each class once and end with 'High card', not {quoted(order)}. "
            f"Try {rules.possible}."
        )
    return rungs


def _draw_cards_and_numbers(ax: Axes, cards: Hand) -> None:
    draw_hand(ax, cards, 0.02, 2.33, scale=1.24)
    indexes = [card.index for card in cards]
    rows = [("Index", "Rank", "Suit"), *((index, index // 4, index % 4) for index in indexes)]
    for i, row in enumerate(rows):
        for x, cell in zip((1.0, 2.25, 3.5), row, strict=True):
            weight = "normal" if i else "bold"
            ax.text(x, 1.7 - 0.46 * i, str(cell), ha="right", size=16, weight=weight)
    ax.plot([0.15, 3.65], [1.58, 1.58], color=GREY, lw=1)


def _draw_rung(ax: Axes, rung: str, place: int, result: str, ink: str, fill: str) -> None:
    y = HEIGHT - (place + 1) * (HEIGHT / len(CLASSES))
    lit = ink not in (INK, GREY)
    edge = {"ec": ink, "lw": 2.5} if lit else {"ec": PALE, "lw": 1.2}
    _draw_box(ax, _LADDER_LEFT, y + 0.04, WIDTH - _LADDER_LEFT, 0.61, fc=fill, **edge)
    condition = "straight and flush" if rung == "Straight flush" else rung.lower().replace(" ", "_")
    test = "else:" if rung == "High card" else f"{'elif' if place else 'if'} {condition}:"
    code, colour = f'{test}\n    kind = "{rung}"', GREY if ink == GREY else INK
    x, middle = _LADDER_LEFT + 0.12, y + 0.345
    ax.text(x, middle, code, family="DejaVu Sans Mono", color=colour, va="center")
    weight, size = ("normal", 13) if ink == GREY else ("bold", 16)
    ax.text(WIDTH - 0.12, middle, result, ha="right", va="center", c=ink, weight=weight, size=size)


@styled()
def players(table: Showdown) -> Picture:
    """Every player's cards, with the winners marked. Cards that do not count are faded."""
    count, each = len(table.seats), len(table.seats[0].cards)
    ranking = f"best five of {each}" if each > 5 else each
    picture, ax = _surface(
        table.verdict,
        caption=f"{ranking} cards, aces high or low · {count * each} of 52 cards dealt · "
        f"seed {table.seed}",
        alt=f"Each player's cards, with a star beside the best. {table.verdict}.",
    )
    scale, columns = _layout(count, each, _APART)
    if scale < 0.6:
        scale, columns = _layout(count, each, _OVERLAPPING)
    wide, high = WIDTH / columns, _LABEL + scale * CARD_HEIGHT + 2 * _GAP
    step = min(_APART, ((wide - 4 * _GAP) / scale - 1) / (each - 1))
    top = (HEIGHT + ceil(count / columns) * high) / 2
    for i, seat in enumerate(table.seats):
        x, y = wide * (i % columns), top - high * (i // columns + 1)
        wins = seat in table.winners
        if wins:
            _draw_box(ax, x + 0.03, y + 0.01, wide - 0.06, high - 0.04, fc=_GOLD, ec=ORANGE, lw=2)
        label = f"{'★' if wins else ''}{seat.number}. {seat.description.partition(':')[0]}"
        ax.text(x + wide / 2, y + high - _LABEL, label, ha="center", size=14 if wide > 2 else 12)
        left = x + (wide - scale * (step * (each - 1) + 1)) / 2
        unused = set(seat.cards) - set(seat.best)
        in_order = [*seat.best, *sorted(unused, reverse=True)]
        draw_hand(ax, in_order, left, y + _GAP, step=step, scale=scale, faded=unused)
    return picture


def _layout(count: int, each: int, step: float) -> tuple[float, int]:
    """The largest scale that the cards can have, and the number of columns that allows it."""

    def scale(columns: int) -> float:
        across = (WIDTH / columns - 4 * _GAP) / (step * (each - 1) + 1)
        down = (HEIGHT / ceil(count / columns) - _LABEL - 2 * _GAP) / CARD_HEIGHT
        return min(across, down, 1.4)

    # More than five columns would leave no room for the longest label.
    columns = max(range(1, min(count, 5) + 1), key=scale)
    return scale(columns), columns


@styled()
def casino(game: Game) -> Picture:
    """The cards on the table, what each bet won, and the bankroll so far."""
    last = None if game.hand else game.last
    if game.hand:
        title = "Play or fold?"
    elif last:
        title = f"{last.outcome}: {signed(last.net)} on the round"
    else:
        title = "Place your bets, then deal"
    bonus, pair_plus, prime = game.house
    ours, theirs = (last.player, last.dealer) if last else (game.hand, None)
    picture, ax = _surface(
        title,
        caption=f"Ante bonus {bonus} · Pair Plus {pair_plus} · Prime {prime} · seed {game.seed}",
        alt=f"A card table. You hold {', '.join(card.name for card in ours or ()) or 'no cards'}. "
        f"{title}. The bankroll is {game.bankroll:,}.",
    )
    _draw_box(ax, 0, 0, 5.3, HEIGHT, fc=_FELT, lw=0)
    _draw_seat(ax, "Dealer", theirs, 2.12)
    _draw_seat(ax, "You", ours, 0.12)
    if last:
        _draw_list(ax, ("Bet", "Won"), {bet: signed(chips) for bet, chips in last.winnings.items()})
    elif game.hand:
        stakes = zip(("Ante", "Pair Plus", "Prime"), game.stakes, strict=True)
        _draw_list(ax, ("Bet", "Staked"), {bet: f"{chips:,}" for bet, chips in stakes if chips})
    else:
        pays = zip(PAIR_PLUS.wins, pair_plus, strict=True)
        _draw_list(ax, ("Pair Plus", "Pays"), {hand: f"{pay:,} to 1" for hand, pay in pays})
    _draw_bankroll(ax, game.history)
    return picture


def _draw_seat(ax: Axes, who: str, cards: Hand | None, y: float) -> None:
    ax.text(0.2, y + 0.65, who, color=PAPER, weight="bold", size=16)
    draw_hand(ax, arranged(cards) if cards else [None] * 3, 1.5, y, scale=1.05)
    if cards:
        ax.text(3.15, y + 1.6, describe(cards), color=PAPER, ha="center")


def _draw_list(ax: Axes, headings: tuple[str, str], amounts: dict[str, str]) -> None:
    for i, (bet, amount) in enumerate([headings, *amounts.items()]):
        y, weight = 3.87 - 0.31 * i - 0.08 * bool(i), "normal" if i else "bold"
        colour = {"+": GREEN, "−": RED}.get(amount[0], INK)
        ax.text(5.65, y, bet, weight=weight)
        ax.text(WIDTH, y, "push" if amount == "0" else amount, ha="right", weight="bold", c=colour)
    ax.plot([5.65, WIDTH], [3.76, 3.76], color=GREY, lw=1)


def _draw_bankroll(ax: Axes, history: list[int]) -> None:
    """A small chart, drawn on the surface itself because real axes are slow to make."""
    rounds = len(history) - 1
    ax.text(5.65, 1.72, f"Bankroll {history[-1]:,}", weight="bold", size=17)
    _draw_box(ax, 5.65, 0.28, WIDTH - 5.65, 1.3, fc=PAPER, ec=PALE)
    reach = max(max(abs(chips - history[0]) for chips in history), 10)
    xs = [5.75 + (WIDTH - 5.85) * i / max(rounds, 10) for i in range(len(history))]
    ys = [0.93 + 0.55 * (chips - history[0]) / reach for chips in history]
    ax.plot([5.65, WIDTH], [0.93, 0.93], color=GREY, lw=1, ls=":")
    ax.plot(xs, ys, color=BLUE, marker="o", markevery=[-1])
    played = counted(rounds, "round")
    ax.text(5.65, 0.02, f"{played} · dotted: the start, {history[0]:,}", color=GREY, size=12)


def slides(n: Number | None, seed: int) -> dict[str, Picture]:
    """The lesson's convergence plots, by file name."""
    size = 10**7 if n is None else n
    return {
        "convergence": simulate(size, seed=seed).plot(),
        "house-edge": simulate_rounds(size, seed=seed).plot("Ante"),
        "bankrolls": evening_and_year(seed=seed),
    }
