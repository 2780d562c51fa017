"""workbook check on scripts, notebooks and folders. The submissions are model-written."""

import csv

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from helpers import InputError
from helpers.kit.marking import confinement, main, worker
from helpers.kit.marking.needs import Needs
from helpers.kit.marking.sources import Source
from helpers.kit.resources import NOTEBOOKS
from helpers.poker.exercises import EXERCISES
from tests.kit.marking.work import ACE, DECK, marked, started, write


def mark(tmp_path, source, name="work.py"):
    path = tmp_path / name
    if isinstance(source, list):
        nbformat.write(
            new_notebook(cells=[new_markdown_cell("x"), *map(new_code_cell, source)]), path
        )
    else:
        path.write_text(source, "utf-8")
    return marked(path)


def test_a_class_gets_marks_and_feedback(tmp_path, capsys):
    files = {
        "a/poker.py": ACE.encode("utf-16"),
        "b/poker.py": ACE.replace("any", "all").encode(),
        "b/.ipynb_checkpoints/poker.py": b"",
        "=1+1.ipynb": b'{"cells": [',
        "c.pdf": b"",
    }
    write(tmp_path / "in", files)
    marks, feedback = tmp_path / "marks.csv", tmp_path / "out"
    assert main(["poker", "--csv", str(marks), str(tmp_path / "in"), f"--feedback={feedback}"]) == 0
    rows = list(csv.DictReader(marks.read_text("utf-8").splitlines()))
    added = ["student", "id", "late", "points", "out_of", "review"]
    assert list(rows[0]) == ["submission", *EXERCISES.milestones, *EXERCISES.exercises, *added]
    assert {row["submission"]: row["has_ace"] for row in rows} == {
        "'=1+1.ipynb": "not checked",
        "a": "correct",
        "b": "wrong",
        "c.pdf": "not checked",
    }
    assert len(list(feedback.iterdir())) == 4
    assert "It never finds an ace" in (feedback / "b.txt").read_text("utf-8")
    shown = capsys.readouterr().out
    assert all(
        words in shown for words in ["2 by plain files", "c.pdf", "[4/4]", "not a whole notebook"]
    )


def test_one_student_reads_her_result(capsys):
    assert main(["Poker", str(NOTEBOOKS / "assignments/poker.py")]) == 0
    shown = capsys.readouterr().out
    assert shown.startswith("poker.py: 0 of 6 milestones, 0 of 5 exercises correct\n")
    assert "Not started: classify\n" in shown
    assert "Notes" not in shown


def test_trouble_in_a_script_costs_only_its_own_function(tmp_path):
    (tmp_path / "ranks.txt").write_text("23456789TJQKA")
    source = f'''"""A brief
at the margin."""
from helpers.poker import classify
import no_such_module
RANKS = open("ranks.txt").read()
open("ranks.txt", "w").write(RANKS[:1])
def is_flush_draw(hand)
    return (no_such_module
cards = []
def fill():
    cards.extend(r + s for r in RANKS for s in SUITS)
SUITS = "cdhs"
SUITS = input("Suits? ")
fill()
def make_deck():
    return cards
def deal():
    return no_such_module.deal()
exit(cards)
{ACE.replace("'A'", "ACE")}
has_ace = has_ace([])
if __name__ == "__main__":
    ACE = "A"
'''
    result = mark(tmp_path, source)
    assert started(result) == {
        "make_deck": "correct",
        "deal": "not checked",
        "has_ace": "correct",
        "is_flush_draw": "wrong",
    }
    assert "SyntaxError at line 7" in result.verdicts["is_flush_draw"].message
    assert "line 4 raised ModuleNotFoundError" in result.feedback
    assert "line 13 waited for someone to type" in result.feedback
    assert (tmp_path / "ranks.txt").read_text() == "23456789TJQKA"


def test_a_function_that_python_cannot_read_is_blamed_for_those_that_call_it(tmp_path):
    source = f"""{DECK}
def make_deck(
def main():
    pass
  def shuffle(cards):
    pass
def pick(cards)
    return cards[:5]
def deal():
    return pick(make_deck())
"""
    result = mark(tmp_path, source)
    assert started(result) == {"make_deck": "correct", "shuffle": "wrong", "deal": "wrong"}
    assert "Python cannot read pick" in result.verdicts["deal"].message


def test_a_newer_python_than_the_markers_costs_no_marks(tmp_path):
    source = "from itertools import next_year\ndef make_deck():\n    return next_year()\n"
    result = mark(tmp_path, source + ACE)
    assert started(result) == {"make_deck": "not checked", "has_ace": "correct"}


def test_a_notebook_may_hold_magics_and_failing_cells(tmp_path):
    cells = [
        "%matplotlib inline\n!echo hello\n%time A = 'A'\nlen?",
        "def has_ace(hand): ...",
        "%%time\n" + ACE.replace("'A'", "A"),
        "A = 1 / 0\nthis is not python at all\n" + DECK,
        "%%bash\ndef deal(): return 1",
    ]
    result = mark(tmp_path, cells, "work.ipynb")
    assert started(result) == {"make_deck": "correct", "has_ace": "correct"}
    assert "cell 5, line 1 raised ZeroDivisionError" in result.feedback


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("body", "limit", "words"),
    [
        ("import os; os._exit(3)", None, "exit status 3"),
        ("return sum(range(10**15))", (worker, "SILENT_SECONDS", 2), "time was up"),
        ("return list(range(10**8))", (confinement, "MOST_BYTES", 2**28), "256 MB of memory"),
        ("__import__('threading').Event().wait()", (confinement, "IDLE_SECONDS", 4), "waiting"),
    ],
    ids=["crash", "loop in C", "memory", "blocked"],
)
def test_a_function_that_ends_python_costs_only_itself(body, limit, words, tmp_path, monkeypatch):
    if limit:
        monkeypatch.setattr(*limit)
    result = mark(tmp_path, f"{DECK}def deal():\n    {body}\n{ACE}")
    assert started(result) == {"make_deck": "correct", "deal": "wrong", "has_ace": "correct"}
    assert words in result.verdicts["deal"].message


def test_a_crash_at_the_top_level_is_left_out(tmp_path):
    result = mark(tmp_path, f"import os\nos._exit(0)\n{ACE}")
    assert started(result) == {"has_ace": "correct"}
    assert result.notes == ["At line 2, Python ended."]


def test_her_own_modules_come_first_for_her_code_alone(tmp_path):
    files = {
        "poker.py": "import helpers.cards\nfrom statistics import has_ace\n"
        "def make_deck():\n    return helpers.cards.make_deck()\n",
        "helpers/cards.py": "from .ranks import RANKS\n" + DECK.replace("'23456789TJQKA'", "RANKS"),
        "helpers/ranks.py": "RANKS = '23456789TJQKA'",
        "statistics.py": ACE,
        "json.py": "1 / 0",
    }
    result = marked(write(tmp_path, files) / "poker.py")
    assert (started(result), result.review) == ({"make_deck": "correct", "has_ace": "correct"}, [])


def test_what_cannot_be_judged_is_not_checked_and_says_why(tmp_path):
    source = f"""# 洗牌之后发五张牌，然后判断牌型
from tqdm_that_is_not_installed import tqdm
{DECK}
def deal():
    return list(tqdm(make_deck()))[:5]
def shuffle(cards):
    open("/no/such/folder/log.txt", "w")
def classify(hand): ...
class Poker:
    def classify(self, hand):
        return "Other"
def countHands(n):
    return {{}}
{ACE.replace("any", "all")}"""
    (tmp_path / "poker.py").write_bytes(source.encode("gbk"))
    result = marked(tmp_path / "poker.py")
    unchecked = dict.fromkeys(["shuffle", "deal", "classify", "count_hands"], "not checked")
    assert started(result) == {"make_deck": "correct", "has_ace": "wrong", **unchecked}
    reasons = ["FileNotFoundError", "No module named", "inside a class", "spelled another way"]
    assert all(words in line for words, line in zip(reasons, result.review, strict=True))
    assert result.score.startswith("1 of 2 milestones")


def test_use_of_the_workbooks_answers_is_flagged(tmp_path):
    source = f"""from helpers.poker import classify
from helpers.poker.exercises import EXERCISES, check
def copied(hand):
    return EXERCISES.by_name["has_ace"].solution(hand)
def has_ace(hand):
    return copied(hand)
{DECK}
def deal():
    import helpers.poker, random
    return random.sample(make_deck(), 5)
check(make_deck)
"""
    result = mark(tmp_path, source)
    assert started(result) == dict.fromkeys(["make_deck", "deal", "has_ace"], "correct")
    assert sorted(flag.split()[0] for flag in result.review) == ["classify", "deal", "has_ace"]


def test_pasted_output_costs_nothing_and_is_mentioned_briefly(tmp_path):
    pasted = ["One pair: 42.3%", "Hand (As Kd", "['As', 'Kd']", ">>> deal()", "it's a flush"] * 600
    result = mark(tmp_path, DECK + "\n".join(pasted) + f"\n@(lambda f: f)\n{ACE}")
    assert started(result) == {"make_deck": "correct", "has_ace": "correct"}
    assert "SyntaxError at line 3:" in result.feedback
    assert len(result.feedback.splitlines()) < 35


def test_only_what_the_functions_need_is_run(tmp_path):
    kept = ["import random", "deck = []", "for r in 'AK':\n    deck.append(r)"]
    kept += ["def deal():\n    return random.choice(deck)"]
    kept += ["for _ in 'ab':\n    deck.append(deal())"]
    kept += ["def fill(cards):\n    cards.append('Q')", "n = fill(deck)", "top = deck.pop()"]
    dropped = ["import pandas", "tally = [deal() for _ in range(10**9)]", "check(deal)", "print(1)"]
    dropped += ["for card in sorted(deck * 10**9):\n    tally[deck.index(card)] = deal()"]
    dropped += ["def play():\n    return [deal() for _ in deck * 10**9]", "games = play()"]
    (tmp_path / "a.py").write_text("\n".join(kept + dropped))
    code = Source(tmp_path / "a.py").statements
    assert len(code) == len(kept + dropped)
    assert Needs(code, ["deal"]).to_run() == code[: len(kept)]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["pokr", "a.py"], "must be one of 'poker'"),
        (["poker"], "Give files"),
        (["poker", "a.py", "--run", "no-such-compiler a.cpp"], "no such program"),
        (["poker", "--run", "'unclosed"], "No closing quotation"),
        (["poker", "b.py"], "no file or folder called 'b.py'"),
        (["poker", "a.zip"], "could not be unpacked"),
        (["poker", "empty"], "holds no work"),
        (["poker", "a.py", "--csv", "a.py"], "must end in .csv"),
        (["poker", "a.py", "--feedback", "a.cpp"], "Cannot write in"),
        (["poker", "--run", "./missing"], "Could not run"),
    ],
)
def test_a_bad_command_is_explained(arguments, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    for name in ("a.py", "a.cpp", "a.zip"):
        (tmp_path / name).touch()
    with pytest.raises(InputError, match=words):
        main(arguments)
