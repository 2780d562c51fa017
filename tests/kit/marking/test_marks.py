"""Marking again keeps the teacher's work."""

import csv
import io
import shutil
from pathlib import Path

import pytest

from helpers import InputError
from helpers.kit.checking.verdict import Verdict
from helpers.kit.marking import main
from helpers.kit.marking.marks import Marks, Result, write_feedback
from helpers.kit.marking.students import Student
from helpers.kit.resources import NOTEBOOKS
from helpers.poker.exercises import EXERCISES
from tests.kit.marking.work import ACE, DECK, students_in, write

ONE, TWO = Student("007", "007"), Student("Élève 李_12", "Élève 李", "12")


def result(student, *flags, **statuses):
    verdicts = {name: Verdict(status, "Why") for name, status in statuses.items()}
    return student, Result(student.submission, EXERCISES, verdicts, flags=list(flags))


def mark(path, *marked):
    marks = Marks(path, EXERCISES)
    marks.save(path, marked)
    text = path.read_text("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text), delimiter=marks.separator))


def resave(path, rows, encoding="utf-8", **dialect):
    with path.open("w", encoding=encoding, errors="replace", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), **dialect)
        writer.writeheader()
        writer.writerows(rows)


@pytest.mark.parametrize(
    "saved_as",
    [
        {"encoding": "utf-8-sig", "quoting": csv.QUOTE_ALL},
        {"encoding": "cp1252", "delimiter": ";"},
        {"encoding": "utf-16", "delimiter": "\t"},
    ],
)
def test_her_columns_rows_and_marks_outlast_a_spreadsheet(saved_as, tmp_path):
    path = tmp_path / "marks.csv"
    one, two = mark(path, result(ONE, deal="wrong"), result(TWO, "Old flag.", deal="wrong"))
    one |= {"submission": "7", "student": "7", "deal": "Correct", "points": "0,00"}
    two["review"] += " Spoke to her."
    hers = dict.fromkeys(one, "") | {"submission": "absent", "Total": "=SUM(B2:B3)"}
    comment = 'Très bien; "neat",\nthough long'
    resave(path, [{"Total": "=1+1", **two}, {"Total": comment, **one}, hers], **saved_as)
    for status in ("correct", "wrong"):  # Her mark stays hers, though the check once agreed.
        two, one, last = mark(path, result(ONE, deal=status), result(TWO, deal="correct"))
    assert (two["Total"], one["Total"], last) == ("=1+1", comment, hers)
    assert (two["student"], two["deal"], two["points"]) == ("Élève 李", "correct", "1")
    assert two["review"] == "Spoke to her."
    assert (one["submission"], one["deal"], one["points"]) == ("'007", "Correct", "1")
    assert one["review"] == "deal: kept 'Correct', where the check gives 'wrong'."


@pytest.mark.parametrize(
    ("encoding", "comment"),
    [
        ("cp1251", "Зайдите ко мне"),
        ("gbk", "请来找我"),
        ("mac_roman", "Très bien"),
        ("cp1250", "Ťuk"),
    ],
)
def test_her_comments_outlast_any_code_page(encoding, comment, tmp_path):
    path = tmp_path / "marks.csv"
    (row,) = mark(path, result(ONE, deal="wrong"))
    resave(path, [row | {"Comment": comment}], encoding)
    Marks(path, EXERCISES).save(path, [result(ONE, deal="correct")])
    (row,) = csv.DictReader(path.read_text(encoding).splitlines())
    assert (row["Comment"], row["deal"]) == (comment, "correct")


def test_a_name_that_would_garble_her_code_page_leaves_her_file_alone(tmp_path, capsys):
    path = tmp_path / "marks.csv"
    write(tmp_path / "class", {"Иван.py": ACE})
    command = ["poker", str(tmp_path / "class"), "--csv", str(path)]
    main(command)
    (row,) = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    resave(path, [row | {"Comment": "Зайдите ко мне"}], "cp1251")
    before = path.read_bytes()
    main(command)
    assert path.read_bytes() == before
    assert "Save it as CSV UTF-8" in capsys.readouterr().out
    (spare,) = tmp_path.glob("marks-*.csv")
    assert "Иван" in spare.read_text("utf-8-sig")


def test_the_lessons_own_code_is_flagged(tmp_path, capsys):
    shutil.copy(NOTEBOOKS / "01_poker_probabilities.ipynb", tmp_path / "mine.ipynb")
    main(["poker", str(tmp_path / "mine.ipynb")])
    assert "deal, shuffle: the lesson's own code" in capsys.readouterr().out


def test_headings_may_be_retyped_as_words(tmp_path):
    path = tmp_path / "marks.csv"
    (row,) = mark(path, result(ONE, make_deck="wrong"))
    hers = {name.replace("_", " ").title(): cell for name, cell in row.items()}
    resave(path, [hers | {"Make Deck": "correct"}])
    (row,) = mark(path, result(ONE, make_deck="wrong"))
    assert (list(row), row["Points"]) == (list(hers), "1")


def test_a_name_is_the_same_with_its_accents_apart(tmp_path):
    mark(tmp_path / "marks.csv", result(Student("Zo\u00eb")))
    assert len(mark(tmp_path / "marks.csv", result(Student("Zoe\u0308")))) == 1


def test_a_latecomer_does_not_take_the_row_of_a_file_with_the_name_of_hers(tmp_path):
    mark(tmp_path / "marks.csv", result(Student("poker.py"), deal="correct"))
    (late,) = students_in(write(tmp_path / "in", {"late/poker.py": DECK}))
    rows = mark(tmp_path / "marks.csv", result(late, deal="wrong"))
    assert [(r["submission"], r["deal"]) for r in rows] == [
        ("poker.py", "correct"),
        ("late", "wrong"),
    ]


def test_an_emptied_cell_is_the_checks_again(tmp_path):
    path = tmp_path / "marks.csv"
    (row,) = mark(path, result(ONE, deal="wrong"))
    for cell, expected in [("half", "half"), ("", "wrong")]:
        resave(path, [row | {"deal": cell}])
        (row,) = mark(path, result(ONE, deal="wrong"))
        assert row["deal"] == expected
    assert row["review"] == ""


def test_a_released_marks_file_is_taken_up_whole(tmp_path):
    path = Path(shutil.copy(Path(__file__).with_name("marks_of_25d1fad.csv"), tmp_path))
    old = list(csv.DictReader(path.read_text().splitlines()))
    old = [row | {"Style": str(n)} for n, row in enumerate(old)]
    old[4]["has_ace"] = "correct"
    resave(path, old)
    files = dict.fromkeys([row["submission"] for row in old], DECK) | {"one/poker.py": ACE}
    students = students_in(write(tmp_path / "in", files))
    rows = mark(path, *(result(s, make_deck="correct", has_ace="wrong") for s in students))
    assert list(rows[0])[: len(old[0])] == list(old[0])
    assert [(row["submission"], row["Style"], row["has_ace"], row["points"]) for row in rows] == [
        ("four_14", "0", "wrong", "1"),
        ("one/cards.py", "1", "not started", ""),
        ("one", "2", "correct", "1"),
        ("three.py", "3", "wrong", "1"),
        ("two", "4", "correct", "1"),
    ]
    assert "An earlier row" in rows[1]["review"]
    assert "has_ace: kept 'correct'" in rows[4]["review"]


def test_another_file_of_hers_is_refused_and_unchanged(tmp_path):
    write(tmp_path, {"roster.csv": "name,email\n", "a.py": ""})
    with pytest.raises(InputError, match="not a marks file for this lesson"):
        main(["poker", str(tmp_path / "a.py"), "--csv", str(tmp_path / "roster.csv")])
    assert (tmp_path / "roster.csv").read_text() == "name,email\n"


def test_marks_that_cannot_replace_her_file_are_saved_beside_it(tmp_path, monkeypatch, capsys):
    def locked(draft, target, real=Path.replace):
        if target.name == "marks.csv":
            raise PermissionError(13, "Access is denied")
        return real(draft, target)

    write(tmp_path, {"marks.csv": "submission,deal,Style\na.pdf,,7\n", "a.pdf": ""})
    monkeypatch.setattr(Path, "replace", locked)
    assert main(["poker", str(tmp_path / "a.pdf"), "--csv", str(tmp_path / "marks.csv")]) == 0
    (spare,) = tmp_path.glob("marks-*.csv")
    assert spare.read_text().splitlines()[1].startswith("a.pdf,not checked,7,")
    assert spare.name in capsys.readouterr().out


def test_edited_feedback_is_kept(tmp_path):
    before = [result(student, deal="wrong")[1] for student in (ONE, TWO)]
    assert write_feedback(tmp_path, before) == []
    edited = tmp_path / "007.txt"
    edited.write_text(hers := edited.read_text("utf-8") + "Come and see me.\n", "utf-8")
    assert write_feedback(tmp_path, before) == []
    after = [result(student, deal="correct")[1] for student in (ONE, TWO)]
    assert write_feedback(tmp_path, after) == [tmp_path / "007.new.txt"]
    assert edited.read_text("utf-8") == hers
    others = [path.read_text("utf-8") for path in tmp_path.iterdir() if path != edited]
    assert ["Correct: deal" in text for text in others] == [True, True]
