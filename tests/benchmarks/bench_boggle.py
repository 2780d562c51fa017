"""Solve the same boards with the same words as pyggle, a pure-Python solver with a trie.

The words are the standard list, or the file named in the BOGGLE_WORDS variable.
"""

import os
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from helpers import boggle
from helpers.kit.engine.randomness import Stream
from tests.benchmarks.harness import Result, best_times, peak_mib

BOARDS = 1024
REPEATS = 10


def load(file):
    words = boggle.load_words(file)
    boggle.solve("ab cd", words=words)  # The first search builds the trie.
    return words


def load_pyggle(file):
    import pyggle

    # pyggle has no Qu tile, so it gets the words with "qu" shortened to "q".
    words = [
        w.replace("qu", "q") for w in file.read_text().split() if w.count("q") == w.count("qu")
    ]
    return pyggle.Boggle([["a"]], words)


def with_pyggle(peer, grids):
    counts = []
    for peer.board in grids:
        counts.append(len(peer.solve()))
    return counts


def made_up_words(file, count):
    """Write a list of different words, each the halves of two real ones."""
    real, words, stream = list(boggle.standard_words()), {}, Stream(1)
    while len(words) < count:
        for a, b in stream.below(len(real), count, 2).tolist():
            words[real[a][:5] + real[b][-4:]] = None
    file.write_text("\n".join(list(words)[:count]))
    return file


def against_pyggle(file):
    words, peer = load(file), load_pyggle(file)
    boards = boggle.roll_many(BOARDS, seed=1)
    typed = [board.line for board in boards]
    grids = [[[tile[0] for tile in row] for row in board.rows] for board in boards]

    def batch():
        return [boggle.simulate(BOARDS, seed=1, words=words).table for _ in range(REPEATS)]

    def singly():
        solutions = [boggle.solve(board, words=words) for board in typed]
        return [(len(solution.words), solution.score) for solution in solutions]

    counts = with_pyggle(peer, grids)
    assert counts == [count for count, _ in singly()]
    assert np.isclose(np.mean(counts), batch()[0].loc["words", "estimate"])

    many, one, theirs = best_times(batch, singly, partial(with_pyggle, peer, grids), rounds=3)
    for name, seconds, target in [("simulate", many / REPEATS, 30), ("solve", one, 3)]:
        detail = f"{BOARDS / seconds:,.0f} boards/s; pyggle {BOARDS / theirs:,.0f}"
        yield Result(f"{name}, speed over pyggle", theirs / seconds, detail, at_least=target)
    del peer
    ours, theirs = best_times(partial(load, file), partial(load_pyggle, file), rounds=3)
    detail = f"{len(words):,} words in {ours:.2f} s; pyggle {theirs:.2f} s"
    yield Result("Loading the list, speed over pyggle", theirs / ours, detail, at_least=1)


def growth(folder):
    small, large = (
        peak_mib(f"from helpers import boggle; boggle.simulate({n}, seed=1).history")
        for n in (10**4, 10**6)
    )
    detail = f"{large:.0f} MiB and {small:.0f} MiB"
    yield Result("Peak memory, 10^6 boards over 10^4", large / small, detail, at_most=1.1)

    files = [made_up_words(folder / f"{count}.txt", count) for count in (250_000, 10**6)]
    small, large = best_times(*(partial(load, file) for file in files), rounds=3)
    name, detail = "per word, 10^6 words over 250,000", f"{large:.2f} s and {small:.2f} s"
    yield Result(f"Loading time {name}", large / small / 4, detail, at_most=1.5)
    idle = peak_mib("from helpers import boggle")
    code = (
        "from helpers import boggle; boggle.simulate(1000, seed=1, words=boggle.load_words({!r}))"
    )
    small, large = (peak_mib(code.format(str(file))) - idle for file in files)
    detail = f"{large:.0f} MiB and {small:.0f} MiB"
    yield Result(f"Peak memory {name}", large / small / 4, detail, at_most=1.25)


def measure():
    source = os.environ.get("BOGGLE_WORDS")
    with tempfile.TemporaryDirectory() as name:
        file = Path(name) / "words.txt"
        file.write_text("\n".join(boggle.load_words(source) if source else boggle.standard_words()))
        yield from against_pyggle(file)
        yield from growth(Path(name))
