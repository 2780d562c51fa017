"""The last three milestones of the Boggle assignment: prefixes, the search, and the score."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from helpers.boggle import rules
from helpers.boggle.exercises.boards import Rows, rows_of, sized
from helpers.boggle.exercises.scoring import WRONG_POINTS
from helpers.boggle.exercises.walking import spelt
from helpers.boggle.solver import solve
from helpers.boggle.words import standard_words
from helpers.kit.checking.calls import Mistake, Raised, attempt, brief
from helpers.kit.checking.exercise import Exercise, Function, by_cases
from helpers.kit.checking.wire import Wire, several

_SMALL = {
    "c a t s": "act cat cats dog",
    "d a b z": "ad bad cab dab dad",
    "e b e f": "bee beef fee feed",
    "qu i t e": "it queue quiet quit quite tie",
    "t e a x n m s o d": "at dome man mat mean men most name nos one sod tan tea team ten ton tons",
}
_RICH = "p e r s l a t g s i n e t e r s"


def prefixes_of(words: list[str]) -> set[str]:
    return {word[:end] for word in words for end in range(1, len(word) + 1)}


def total_score(words: list[str]) -> int:
    return rules.total_points(words)


def find_words(board: Rows, words: list[str], **slips: Any) -> list[str]:
    return sorted(set(_finds(board, words, **slips)))


def _finds(board: Rows, words: list[str], shortest: int = 3, **slips: Any) -> list[str]:
    tiles = {(r, c): tile for r, row in enumerate(board) for c, tile in enumerate(row)}
    return [word for word in spelt(tiles, words, **slips) if len(word) >= shortest]


def _lists(*texts: str) -> Iterator[tuple[list[str]]]:
    return ((text.split(),) for text in texts)


def _same_prefixes(actual: Iterable[str], expected: Iterable[str]) -> bool:
    """The empty prefix does no harm, so it may be there or not."""
    return set(actual) - {""} == set(expected) - {""} and not isinstance(actual, str)


def _same_words(actual: Iterable[str], expected: Iterable[str]) -> bool:
    return sorted(word.lower() for word in actual) == sorted(expected)


_ON_SMALL_BOARDS = by_cases(
    find_words,
    "",
    lambda: [(rows_of(board), words.split()) for board, words in _SMALL.items()],
    _same_words,
    misconceptions={
        "It lists a word once for each path that spells it.": _finds,
        "It counts words of fewer than three letters.": partial(find_words, shortest=1),
        "It leaves out words of exactly three letters.": partial(find_words, shortest=4),
        "It lets a path use a tile twice.": partial(find_words, reuses=True),
        "It turns back at a word, but a word may begin a longer one.": (
            partial(find_words, stops_at_word=True)
        ),
        "It never frees a tile when it backtracks, so later paths cannot use it.": (
            partial(find_words, frees="at each start")
        ),
        "A tile stays used even when it starts again from another cell.": (
            partial(find_words, frees="never")
        ),
        "It starts only from the top left cell.": partial(find_words, starts=1),
        "It follows only the first neighbour. Is a return inside the loop?": (
            partial(find_words, tries="first")
        ),
        "It never moves diagonally.": partial(find_words, touch=lambda d, a: abs(d) + abs(a) == 1),
        "It joins tiles that do not touch.": partial(find_words, touch=lambda d, a: True),
        "It treats the Qu tile as a single letter.": (
            lambda board, words: [w for w in find_words(board, words) if "qu" not in w]
        ),
        "It keeps every prefix that it meets, not only whole words.": (
            lambda board, words: find_words(board, sorted(prefixes_of(words)))
        ),
    },
    most_lines=10_000_000,
)


def _judge_search(function: Function) -> str:
    _ON_SMALL_BOARDS.judge(function)
    listed = standard_words(35)
    trials = [
        (["lasting", "pears", "zebra"], 500_000, "It goes on along paths that begin no word."),
        (list(listed), 20_000_000, "It is quick only with a short list. Does each step read it?"),
    ]
    for words, most_lines, slow in trials:
        where = f"On a 4×4 board with a list of {len(words):,} words"
        try:
            found = attempt(function, rows_of(_RICH), words.copy(), most_lines=most_lines)
        except Raised:
            raise
        except Mistake as mistake:
            message = f"It is right on small boards. {where}, it was too slow to finish."
            raise Mistake(message, mistake.cause or slow) from None
        right = set(solve(_RICH, words=listed).words) & set(words)
        if not _same_words(found, right):
            given = {word.lower() for word in found}
            faults = {"missed": right - given, "should not have found": given - right}
            told = [f"{fault} {brief(sorted(some))}" for fault, some in faults.items() if some]
            raise Mistake(f"{where}, {brief(rows_of(_RICH))}, it {(told or ['repeats words'])[0]}.")
    return f"It found all {len(right)} words on a rich board, quickly, in a list of {len(words):,}."


PREFIXES_OF = by_cases(
    prefixes_of,
    "word[:end] is the first end letters. Let end run from 1 to the word's whole length.",
    partial(_lists, "tea", "tea ten", "at team quit"),
    _same_prefixes,
    misconceptions={
        "It leaves out each whole word, which is a prefix too.": (
            lambda words: {word[:end] for word in words for end in range(len(word))}
        ),
        "It leaves out the prefixes of one letter.": (
            lambda words: {prefix for prefix in prefixes_of(words) if len(prefix) > 1}
        ),
        "It stops after the first word. Is the return inside the loop?": (
            lambda words: prefixes_of(words[:1])
        ),
        "It keeps only the last word's. Is the set made afresh inside the loop?": (
            lambda words: prefixes_of(words[-1:])
        ),
        "It collects single letters, not beginnings.": lambda words: set("".join(words)),
        "It collects endings, not beginnings.": (
            lambda words: {word[start:] for word in words for start in range(len(word))}
        ),
    },
    wire=Wire("prefixes separated by spaces", several(str)),
)
FIND_WORDS = Exercise(
    "find_words",
    "Make sets of the words and their prefixes, once. Then extend a path from every cell, and turn "
    "back when its letters are not a prefix.",
    _judge_search,
    wire=Wire("words separated by spaces", several(str), sized),
    seconds=30,
)
TOTAL_SCORE = by_cases(
    total_score,
    "Write a function for the points of one word, and add them up.",
    partial(_lists, "tea", "tea team", "quiet steams", "teaming steaming", "at streaming tea", ""),
    misconceptions={
        "It stops after the first word. Is the return inside the loop?": (
            lambda words: total_score(words[:1])
        ),
        "It keeps only the last word's points. Add to the total, rather than setting it.": (
            lambda words: total_score(words[-1:])
        ),
        "It counts the words, not their points.": len,
        **{
            sentence: partial(lambda wrong, words: sum(map(wrong, words)), wrong)
            for sentence, wrong in WRONG_POINTS.items()
        },
    },
    wire=Wire("a whole number", int),
)
