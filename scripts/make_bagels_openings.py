"""Write data/bagels/openings.json afresh with the exact search."""

import json
from collections.abc import Iterator

import numpy as np

from helpers.bagels._input import Rules
from helpers.bagels.position import Position
from helpers.bagels.search import BOOK, Pile, Plan, search_for
from helpers.kit.engine.steps import finish

LARGE = 30


def searched(position: Position) -> Plan:
    """The optimal guess and its total, without the book."""
    return finish(search_for(position.rules).plan(Pile(position.secrets, position.played)))


def entries(rules: Rules) -> Iterator[tuple[str, Plan]]:
    """The positions that the book holds, by name, with their plans.

    They are the start, every position after one guess apart from mirror images, and the large
    piles of the optimal second guess.
    """
    start = Position.of((), rules)
    yield "start", searched(start)
    for opening in np.unique(start.codes.twins([])):
        for pile in start.piles(start.codes.text(opening)).values():
            later = pile.piles(searched(pile).guess).values()
            for position in (pile, *(each for each in later if each.size >= LARGE)):
                yield position.story, searched(position)


def main() -> None:
    pages = []
    for rules in (Rules(3), Rules(3, repeats=True)):
        lines = [f'    "{name}": {json.dumps(plan)}' for name, plan in entries(rules)]
        pages.append(f'  "{rules}": {{\n' + ",\n".join(lines) + "\n  }")
    BOOK.write_text("{\n" + ",\n".join(pages) + "\n}\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
