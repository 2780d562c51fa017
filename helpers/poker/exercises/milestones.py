"""The poker assignment's last two milestones, counting and reporting, and the list of all six."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from helpers.cards.ranking import Rules
from helpers.kit.checking.calls import (
    NO_RETURN,
    PRINTS,
    Mistake,
    brief,
    call_text,
    home_of,
    perform,
)
from helpers.kit.checking.causes import agree
from helpers.kit.checking.exercise import Exercise, Function
from helpers.kit.checking.wire import Wire, printed, words
from helpers.kit.tallies.names import mentions, plain_words
from helpers.kit.tallies.printed import numbers_in, styles_of
from helpers.kit.tallies.reader import LONGEST
from helpers.poker.counts import exact_counts, exact_probabilities
from helpers.poker.exercises.classifying import CLASSIFY, plain_name
from helpers.poker.exercises.dealing import DEAL, MAKE_DECK, SHUFFLE

NAMES = Rules().names


def _counts(function: Function, n: int) -> list[int]:
    """The ten counts that a call gives, best hand first. They must add up to n."""
    value, shown, _ = perform(function, n, most_lines=10**8)
    gave = f"{call_text(function, n)} gave {brief(value)}"
    if not isinstance(value, Mapping):
        cause = (PRINTS if shown else NO_RETURN) if value is None else None
        raise Mistake(f"{gave}, not a dictionary from kinds of hand to counts.", cause)
    counts: dict[str, Any] = dict.fromkeys(map(plain_name, NAMES), 0)
    for name, count in value.items():
        if plain_name(str(name)) not in counts:
            raise Mistake(f"{gave}\n{brief(name)} is not one of the ten kinds of hand.")
        if not agree(count, 0, lambda x, zero: x >= zero and x == int(x)):
            shares = agree(value.values(), 1, lambda xs, one: abs(sum(xs) - one) < 0.01)
            cause = "It gives shares of the hands, not counts." if shares else None
            raise Mistake(f"{gave}\n{brief(count)} is not a count.", cause)
        counts[plain_name(str(name))] += int(count)
    return list(counts.values())


def _judge_counts(function: Function) -> str:
    from scipy.special import bdtr

    sizes, n = [20, 50, 200], 8000
    runs = [_counts(function, size) for size in sizes]
    totals = [sum(run) for run in runs]
    if totals != sizes:
        kinds = [sum(map(bool, run)) for run in runs]
        misconceptions = {
            "It deals one hand too few.": totals == [size - 1 for size in sizes],
            "It deals one hand too many.": totals == [size + 1 for size in sizes],
            "It stops after one hand. Is the return inside the loop?": totals == [1, 1, 1],
            "It keeps the counts from its last call.": totals[2] - totals[1] == sizes[2],
            "No count gets past 1. Add to a count, rather than setting it.": totals == kinds,
            "It deals the same number of hands whatever n is.": len(set(totals)) == 1,
        }
        cause = next((sentence for sentence, fits in misconceptions.items() if fits), None)
        message = f"For n = 20, 50 and 200, the counts add up to {brief(totals)}, not to n."
        raise Mistake(message, cause if any(totals) else None)
    counts = _counts(function, n)
    for name, count, p in zip(NAMES, counts, exact_probabilities(Rules()), strict=True):
        if count > n or min(bdtr(count, n, p), bdtr(n - count, n, 1 - p)) < 1e-8:
            once = "Every hand is of one kind. Is the deal outside the loop, or seeded each time?"
            raise Mistake(
                f"{call_text(function, n)} counted {count:,} of {name!r}, where about "
                f"{n * p:,.0f} are expected. Check deal and classify first.",
                once if max(counts) == n else None,
            )
    return f"The counts add up to n, and over {n:,} hands chance explains every one."


def _entries(shown: str) -> dict[str, str]:
    """For each kind of hand, the lines that name it and those that follow, up to the next kind."""
    entries: dict[str, str] = {}
    name = ""
    for line in shown[-LONGEST:].splitlines():
        if found := mentions(plain_words(line), NAMES):
            name = found[0].name
        entries[name] = f"{entries.get(name, '')}\n{line}".strip()
    return entries


def _numbers(entry: str) -> list[float]:
    return [float(number.value) for number in numbers_in(entry.lower(), styles_of(entry)[0])]


def _shows(entry: str, share: float) -> bool:
    """Whether an entry has this share, or its percentage, to two significant digits or more."""
    wanted = (share, 100 * share)
    return any(abs(number - x) <= 0.04 * x for number in _numbers(entry) for x in wanted)


def _judge_report(function: Function) -> str:
    tables = [exact_counts(Rules()), (0, 0, 3, 17, 21, 45, 230, 560, 5124, 6000)]
    for table in tables:
        counts = Counter({name: count for name, count in zip(NAMES, table, strict=True) if count})
        given = _as_she_counts(function, counts)
        call, total = call_text(function, dict(given)), sum(table)
        value, shown, _ = perform(function, given)
        if not shown.strip():
            cause = None if value is None else "It returns its report, but should print it."
            raise Mistake(f"{call} printed nothing.", cause)
        entries = _entries(shown)
        for name, count in zip(NAMES, table, strict=True):
            if name not in entries:
                cause = None if count else "It leaves out the kinds of hand that were never dealt."
                raise Mistake(f"{call}\nprinted no line for {name!r}.", cause)
            if not _shows(entries[name], count / total):
                raise Mistake(
                    f"{call}\nprinted {brief(entries[name])}, but that probability is "
                    f"{count / total:.3g}.",
                    _report_cause(entries, counts),
                )
    return "Each of the ten kinds has a line with its probability, the rarest included."


def _as_she_counts(report: Function, counts: Counter[str]) -> dict[str, int]:
    """The counts as the student's own count_hands would give them, since report may rely on it."""
    with suppress(Mistake, KeyError):
        sample = perform((home_of(report) or {})["count_hands"], 1).value
        if isinstance(sample, dict) and len(sample) == len(NAMES):
            return {name: counts[name] for name in NAMES}
        if type(sample) is dict:
            return dict(counts)
    return counts.copy()


def _report_cause(entries: dict[str, str], counts: Counter[str]) -> str | None:
    def all_show(scale: float, form: str) -> bool:
        wanted = {name: format(count * scale, form) for name, count in counts.items()}
        return all(float(text) in _numbers(entries.get(name, "")) for name, text in wanted.items())

    for places in range(1, 7):
        if any(all_show(whole / counts.total(), f".{places}f") for whole in (1, 100)):
            return "It prints too few decimal places for the rarest hands to show."
    if any(all_show(1 / 10**power, ".6f") for power in range(1, 8)):
        return "It divides by a fixed number, not by the total of the counts that it is given."
    return "It prints the counts, but not their shares of the total." if all_show(1, "d") else None


MILESTONES = [
    MAKE_DECK,
    SHUFFLE,
    DEAL,
    CLASSIFY,
    Exercise(
        "count_hands",
        "Start each kind at 0. Then, n times over, deal a hand and add 1 to its kind.",
        _judge_counts,
        wire=Wire(
            "ten counts, best hand first",
            lambda line: dict(zip(NAMES, map(int, line.split()), strict=True)),
        ),
        seconds=20,
    ),
    Exercise(
        "report",
        "A probability is a count divided by the total. A royal flush needs 7 decimal places.",
        _judge_report,
        wire=Wire(
            "ten names with their probabilities, separated by semicolons",
            printed,
            lambda counts: words([counts[name] for name in NAMES]),
        ),
    ),
]
