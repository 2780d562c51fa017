"""workbook check --run, on programs that answer a request a line. They are model-written."""

import csv
import os
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from helpers.kit.checking.exercise import Exercises, by_cases
from helpers.kit.checking.wire import Wire
from helpers.kit.marking import confinement, main
from helpers.kit.marking.program import mark_program
from helpers.kit.resources import NOTEBOOKS
from helpers.poker.exercises import EXERCISES
from tests.kit.marking.work import write


def double(n):
    return 2 * n


DOUBLE = by_cases(double, "", lambda: [(n,) for n in range(1, 9)], wire=Wire("a number", int))
EACH = "for line in sys.stdin:\n n = int(line.split()[1])\n "


def verdict(tmp_path, source, exercise=DOUBLE):
    (tmp_path / "a program.py").write_text(f"import os, sys\n{source}")
    command = f'"{sys.executable}" -I -S "{tmp_path / "a program.py"}"'
    return mark_program(Exercises(milestones=[exercise]), command).verdicts["double"]


@pytest.mark.parametrize(
    ("source", "status", "words"),
    [
        (EACH + "print(f' {2 * n}\\r', flush=True)", "correct", "all 8 cases"),
        (EACH + "print('x' * 10**5, file=sys.stderr); print(2 * n, flush=True)", "correct", "8"),
        (EACH + "print('?', flush=True)", "not started", "?"),
        (EACH + "print(2 * n + 1, flush=True)", "wrong", "1 too large"),
        (EACH + "print('?' if n > 1 else 2, flush=True)", "wrong", "To 'double 2'"),
        (EACH + "print('two', flush=True)", "wrong", "should hold a number"),
        (EACH + "print(2 * n)", "wrong", "flush after each"),
        (EACH + "pass", "wrong", "one line for every request"),
        (EACH + "print(2 * n // (3 - n) * (3 - n), flush=True)", "wrong", "ZeroDivisionError"),
        (EACH + "print(2 * n, flush=True); break", "wrong", "only one request"),
        (EACH + "print('Got', n); print(2 * n, flush=True)", "wrong", "more than one line"),
        ("while True: print('x')", "wrong", "more than one line"),
        ("while True: print(end='x' * 999)", "wrong", "does not end"),
        ("", "wrong", "ended without an answer"),
    ],
)
def test_a_program_is_told_what_it_does_wrong(source, status, words, tmp_path):
    result = verdict(tmp_path, source)
    assert (result.status, words in result.message) == (status, True), result


def test_a_program_is_held_to_its_time_and_memory(tmp_path, monkeypatch):
    assert "time was up" in verdict(tmp_path, "while 1: 1", replace(DOUBLE, seconds=0.2)).message
    monkeypatch.setattr(confinement, "MOST_BYTES", 2**26)
    assert "64 MB" in verdict(tmp_path, "x = 'x' * 2**27\nsys.stdin.read()").message


BODIES = [
    "Cards all; for (char r : RANKS) for (char s : SUITS) all.push_back({r, s}); return all;",
    "for (int i = cards.size() - 1; i > 0; i--) cards[i].swap(cards[random_between(0, i)]);",
    "Cards cards = make_deck(); shuffle(cards); cards.resize(5); return cards;",
    """int matches = 0, suited = 0, low = 12, high = 0;
    for (auto& card : hand) {
        int rank = RANKS.find(card[0]);
        low = std::min(low, rank), high = std::max(high, rank), suited += card[1] == hand[0][1];
        for (auto& other : hand) matches += card[0] == other[0];
    }
    if (matches > 5) return KINDS[matches == 17 ? 2 : matches == 13 ? 3 : 8 - (matches - 7) / 2];
    if (high - low == 4) return KINDS[suited < 5 ? 5 : high < 12];
    return KINDS[suited < 5 ? 9 : 4];""",
    """Counts counts(10);
    while (n--) {
        std::string kind = classify(deal());
        for (int k = 0; k < 10; k++) counts[k] += KINDS[k] == kind;
    }
    return counts;""",
    """double total = 0; for (long count : counts) total += count;
    std::vector<std::string> lines;
    for (int k = 0; k < 10; k++) {
        std::ostringstream line; line << KINDS[k] << ": " << counts[k] / total;
        lines.push_back(line.str());
    }
    return lines;""",
]


@pytest.mark.skipif(not (shutil.which("g++") or os.getenv("CI")), reason="needs g++")
@pytest.mark.parametrize("status", ["not started", "correct"])
def test_the_cpp_starter_compiles_and_can_be_finished(status, tmp_path):
    source = (NOTEBOOKS / "assignments/poker.cpp").read_text("utf-8")
    for body in BODIES if status == "correct" else []:
        source = source.replace("{\n    throw NotStarted();", "{" + body, 1)
    (tmp_path / "poker.cpp").write_text(source)
    compiling = ["g++", "-std=c++17", "-Wall", "-Werror", "-o", "poker", "poker.cpp"]
    subprocess.run(compiling, cwd=tmp_path, check=True)
    result = mark_program(EXERCISES, f'"{tmp_path / "poker"}"')
    assert {result.marks[name] for name in EXERCISES.milestones} == {status}, result.feedback
    shown = subprocess.check_output([tmp_path / "poker", "100"], text=True)
    assert len(shown.splitlines()) == (11 if status == "correct" else 2)


ANSWERER = r"""#include <stdio.h>
#include <string.h>
#include "suits.h"
int main(void) {
    char line[9999];
    while (fgets(line, sizeof line, stdin)) {
        if (strncmp(line, "make_deck", 9)) printf("?");
        else for (int n = 0; n < 52; n++) printf("%c%c ", "23456789TJQKA"[n / 4], SUITS[n % 4]);
        puts(""), fflush(stdout);
    }
}
"""


@pytest.mark.skipif(not (shutil.which("gcc") or os.getenv("CI")), reason="needs gcc")
def test_a_class_is_built_and_a_compile_error_is_no_wrong_answer(tmp_path):
    files = {
        "right_1_10_poker-1.c": ANSWERER,
        "right_1_11_suits.h": '#define SUITS "cdhs"',
        "wrong/project/poker.c": ANSWERER,
        "wrong/project/suits.h": '#define SUITS "cdhh"',
        "broken.c": "int main(void) { return nothing; }",
    }
    marks, folder = tmp_path / "marks.csv", write(tmp_path / "in", files)
    main(["poker", str(folder), "--run", "gcc *.c && ./a.out", "--csv", str(marks)])
    broken, right, wrong = csv.DictReader(marks.read_text("utf-8-sig").splitlines())
    assert [row["make_deck"] for row in (broken, right, wrong)] == [
        "not checked",
        "correct",
        "wrong",
    ]
    assert "did not compile: broken.c:1" in broken["review"]
    assert (right["points"], right["out_of"], right["review"]) == ("1", "6", "")
    assert not list(folder.rglob("a.out"))


def test_a_program_that_never_starts_is_not_checked():
    command = f'"{sys.executable}" -I -S -c "def"'
    result = mark_program(Exercises(milestones=[DOUBLE]), command)
    assert result.marks == {"double": "not checked"}
    assert "SyntaxError" in result.review[0]


def test_what_text_cannot_carry_is_not_checked():
    result = mark_program(Exercises(milestones=[replace(DOUBLE, wire=None)]), "unused")
    assert (result.marks, result.score) == ({"double": "not checked"}, "not checked")
