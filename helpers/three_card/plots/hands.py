"""Pictures of one hand: the six classes, and the ladder of tests that tells them apart."""

from collections.abc import Iterable, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch

from helpers.cards import Cards, Hand, read_cards
from helpers.kit.figures.cards import card_table, draw_hand
from helpers.kit.figures.picture import Margins, Picture, new_picture
from helpers.kit.figures.style import BLUE, GREEN, GREY, INK, PALE, PAPER, RED, styled
from helpers.kit.inputs import InputError, one_of, quoted, whole_number
from helpers.kit.phrases import counted, one_in
from helpers.three_card.hands import STANDARD, Rules, describe, is_prime
from helpers.three_card.rules import NAMES, Category, fits
from helpers.three_card.simulation import exact_counts

WIDTH, HEIGHT = 9.7, 4.1
GOLD = "#ffe9a8"


def new_surface(title: str, *, caption: str, alt: str) -> tuple[Picture, Axes]:
    """A picture with no axes to be seen, and WIDTH by HEIGHT inches to draw on."""
    margins = Margins(left=0.15, right=0.15, bottom=0.1, top=0.8)
    picture = new_picture(title, caption=caption, alt=alt, margins=margins)
    ax = picture.add_subplot()
    card_table(ax, WIDTH, HEIGHT)
    return picture, ax


def draw_box(ax: Axes, x: float, y: float, width: float, height: float, **look: Any) -> None:
    """Draw a rounded box with its lower left corner at (x, y)."""
    rounding = "round,pad=0,rounding_size=0.08"
    ax.add_artist(FancyBboxPatch((x, y), width, height, rounding, clip_on=False, **look))


_EXAMPLES = ["9h 8h 7h", "Qs Qd Qc", "6c 5d 4s", "Kd 8d 3d", "Jh Jc 5s", "Kh 9c 2d"]
_TESTS = {
    Category.STRAIGHT_FLUSH: "straight and flush",
    Category.THREE_OF_A_KIND: "three_of_a_kind",
    Category.STRAIGHT: "straight",
    Category.FLUSH: "flush",
    Category.PAIR: "pair",
}
_LADDER_LEFT = 4.2


@styled()
def six_hands() -> Picture:
    """One example of each class of hand, with its count and odds.

    >>> six_hands().title
    'With three cards, a straight beats a flush'
    """
    counts = exact_counts(STANDARD)
    picture, ax = new_surface(
        "With three cards, a straight beats a flush",
        caption=f"The six classes, best first, and their shares of the {counts.sum():,} hands",
        alt="Six three-card hands, from a straight flush to a high card, each with its odds.",
    )
    for i, (name, cards, count) in enumerate(zip(NAMES, _EXAMPLES, counts, strict=True)):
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
    rules = Rules(straights, duplicates)
    cards, rungs = rules.read(hand), _rungs(order, rules)
    passed = fits(cards, rules.straights)
    fires = next(i for i, rung in enumerate(rungs) if rung in passed)
    done = fires + 1 if tests is None else whole_number(tests, "The number of tests", 0, 6)
    right = rungs[fires] is passed[0]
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
    picture, ax = new_surface(
        title,
        caption=names + (" · prime: all one colour" if is_prime(cards, duplicates=True) else ""),
        alt=f"{names}, beside an if/elif ladder with {lit} lit. {title}",
    )
    _draw_cards_and_numbers(ax, cards)
    step = HEIGHT / len(NAMES)
    for i, rung in enumerate(rungs):
        if done <= min(i, fires):
            result, ink, fill = ("← next", BLUE, PAPER) if i == done else ("", GREY, PAPER)
        elif i < fires:
            result, ink, fill = "✗ False", INK, PALE
        elif i == fires:
            result, ink, fill = "✓ fires", GREEN if right else RED, GOLD
        else:
            missed = rung in passed and rung in _TESTS
            result, ink, fill = "true, too late" if missed else "not reached", GREY, PAPER
        _draw_rung(ax, rung, i, HEIGHT - (i + 1) * step, result, ink, fill)
    return picture


def _rungs(order: Iterable[str] | None, rules: Rules) -> Sequence[Category]:
    if order is None:
        return rules.possible
    rungs = [Category(one_of(name, "Each rung", NAMES)) for name in order]
    if sorted(rungs) != sorted(rules.possible) or rungs[-1] is not Category.HIGH_CARD:
        raise InputError(
            f"The order must name each class once and end with 'High card', not {quoted(order)}. "
            f"Try {list(rules.possible)}."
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


def _draw_rung(
    ax: Axes, rung: Category, place: int, y: float, result: str, ink: str, fill: str
) -> None:
    lit = ink not in (INK, GREY)
    edge = {"ec": ink, "lw": 2.5} if lit else {"ec": PALE, "lw": 1.2}
    draw_box(ax, _LADDER_LEFT, y + 0.04, WIDTH - _LADDER_LEFT, 0.61, fc=fill, **edge)
    test = f"{'elif' if place else 'if'} {_TESTS[rung]}:" if rung in _TESTS else "else:"
    code, colour = f'{test}\n    kind = "{rung}"', GREY if ink == GREY else INK
    x, middle = _LADDER_LEFT + 0.12, y + 0.345
    ax.text(x, middle, code, family="DejaVu Sans Mono", color=colour, va="center")
    weight, size = ("normal", 13) if ink == GREY else ("bold", 16)
    ax.text(WIDTH - 0.12, middle, result, ha="right", va="center", c=ink, weight=weight, size=size)
