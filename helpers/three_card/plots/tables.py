"""Pictures of people at play: a table of players, and a seat at the casino."""

from math import ceil

from matplotlib.axes import Axes

from helpers.cards import Hand
from helpers.kit.figures.cards import CARD_HEIGHT, draw_hand
from helpers.kit.figures.picture import Picture
from helpers.kit.figures.style import BLUE, GREEN, GREY, INK, ORANGE, PALE, PAPER, RED, styled
from helpers.kit.phrases import counted
from helpers.three_card.casino import Game, signed
from helpers.three_card.hands import arranged, describe
from helpers.three_card.pay_tables import PAIR_PLUS
from helpers.three_card.players import Showdown
from helpers.three_card.plots.hands import GOLD, HEIGHT, WIDTH, draw_box, new_surface

_FELT = "#14573c"
_LABEL, _GAP = 0.24, 0.07
_APART, _OVERLAPPING = 1.05, 0.5


@styled()
def players(table: Showdown) -> Picture:
    """Every player's cards, with the winners marked. Cards that do not count are faded."""
    count, each = len(table.seats), len(table.seats[0].cards)
    ranking = f"best five of {each}" if each > 5 else each
    picture, ax = new_surface(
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
            draw_box(ax, x + 0.03, y + 0.01, wide - 0.06, high - 0.04, fc=GOLD, ec=ORANGE, lw=2)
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
    picture, ax = new_surface(
        title,
        caption=f"Ante bonus {bonus} · Pair Plus {pair_plus} · Prime {prime} · seed {game.seed}",
        alt=f"A card table. You hold {', '.join(card.name for card in ours or ()) or 'no cards'}. "
        f"{title}. The bankroll is {game.bankroll:,}.",
    )
    draw_box(ax, 0, 0, 5.3, HEIGHT, fc=_FELT, lw=0)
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
    draw_box(ax, 5.65, 0.28, WIDTH - 5.65, 1.3, fc=PAPER, ec=PALE)
    reach = max(max(abs(chips - history[0]) for chips in history), 10)
    xs = [5.75 + (WIDTH - 5.85) * i / max(rounds, 10) for i in range(len(history))]
    ys = [0.93 + 0.55 * (chips - history[0]) / reach for chips in history]
    ax.plot([5.65, WIDTH], [0.93, 0.93], color=GREY, lw=1, ls=":")
    ax.plot(xs, ys, color=BLUE, marker="o", markevery=[-1])
    played = counted(rounds, "round")
    ax.text(5.65, 0.02, f"{played} · dotted: the start, {history[0]:,}", color=GREY, size=12)
