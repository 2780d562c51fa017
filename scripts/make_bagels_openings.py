"""Write data/bagels/openings.json afresh with the exact search."""

import json

from helpers.bagels.openings import BOOK, BOOK_RULES, book_positions, searched_plan
from helpers.kit.engine.steps import finish


def main() -> None:
    pages = []
    for rules in BOOK_RULES:
        lines = [
            f'    "{name}": {json.dumps(finish(searched_plan(position)))}'
            for name, position in book_positions(rules)
        ]
        pages.append(f'  "{rules}": {{\n' + ",\n".join(lines) + "\n  }")
    BOOK.write_text("{\n" + ",\n".join(pages) + "\n}\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
