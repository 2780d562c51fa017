"""Downloads in the shapes that course sites give them: one row for each student."""

import csv
import json
from pathlib import Path

import pytest

from helpers import InputError
from helpers.kit.marking import main
from helpers.kit.marking.students import Room, unpack
from tests.kit.marking.work import ACE, DECK, students_in, write, zipped

BAD_DECK = DECK.replace("cdhs", "cdh")


def rows_for(tmp_path, files, *columns):
    write(tmp_path, {"submissions.zip": zipped(files)})
    main(["poker", str(tmp_path / "submissions.zip"), "--csv", str(tmp_path / "marks.csv")])
    rows = list(csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()))
    return [tuple(row[c] for c in columns) for row in rows], [row["review"] for row in rows]


def rebuilt(student, folder):
    student.rebuild(folder)
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())


def test_a_canvas_class(tmp_path, capsys):
    version_3 = {"worksheets": [{"cells": [{"cell_type": "code", "input": [DECK]}]}]}
    files = {
        "a_12_99_poker.py": BAD_DECK,
        "a_LATE_12_345_poker-1.py": "import helpers\ndef make_deck():\n return helpers.make_deck()",
        "a_12_346_helpers.py": "def make_deck(): ...\n"
        + DECK.replace("make_deck", "deck")
        + "make_deck = deck",
        "b_13_347_poker.py.txt": BAD_DECK,
        "c_14_348_work.zip": zipped(
            {"work/inner.zip": zipped({"poker.ipynb": json.dumps(version_3)})}
        ),
        "d_15_349_poker.pdf": "%PDF",
        "e_16_350_poker.ipynb": '{"cells": []}',
        "f_17_351_poker.py": BAD_DECK,
        "f_17_352_fixed.py": DECK,
        "g_18_text.html": "<p>Sorry</p>",
    }
    rows, reviews = rows_for(
        tmp_path, files, "student", "id", "late", "make_deck", "points", "out_of"
    )
    assert rows == [
        ("a", "12", "yes", "correct", "1", "6"),
        ("b", "13", "", "wrong", "0", "6"),
        ("c", "14", "", "correct", "1", "6"),
        ("d", "15", "", "not checked", "0", "0"),
        ("e", "16", "", "not checked", "0", "0"),
        ("f", "17", "", "correct", "1", "6"),
        ("g", "18", "", "not checked", "0", "0"),
    ]
    assert reviews[:3] == ["", "", ""]
    reasons = ["poker.pdf", "no function", "fixed.py was marked, but poker.py", "text.html"]
    assert all(words in review for words, review in zip(reasons, reviews[3:], strict=True))
    assert "Found 7 students: 7 by Canvas's names." in capsys.readouterr().out


def test_a_moodle_class(tmp_path):
    files = {
        "Student One_71_assignsubmission_file/poker.py": "from game.deck import make_deck",
        "Student One_71_assignsubmission_file/game/deck.py": DECK,
        "Student One_71_assignsubmission_file/test_poker.py": BAD_DECK,
        "Student One_71_assignsubmission_onlinetext/onlinetext.html": "",
        "Student One_72_assignsubmission_file_/poker.py": BAD_DECK,
        "=Étudiant 李_73_assignsubmission_file_poker.cpp": "int main() {}",
        "__MACOSX/._poker.py": "",
    }
    rows, reviews = rows_for(tmp_path, files, "student", "id", "make_deck")
    assert rows == [
        ("'=Étudiant 李", "73", "not checked"),
        ("Student One", "71", "correct"),
        ("Student One", "72", "wrong"),
    ]
    assert ("--run" in reviews[0], reviews[1:]) == (True, ["", ""])


@pytest.mark.parametrize(
    ("files", "names"),
    [
        ({"class/a.py": DECK, "class/b.py": DECK}, ["a.py", "b.py"]),
        ({"a/poker.py": DECK, "a/report.pdf": ""}, ["a"]),
        ({"a/poker.py": DECK, "a/cards.py": ACE, "b/x/poker.py": DECK}, ["a", "b"]),
        ({"a/pyvenv.cfg": "", "a/poker.py": DECK, "b.zip": zipped({"p.py": DECK})}, ["a", "b.zip"]),
        ({"a.py": "import shared\n" + DECK, "b.pdf": "", "shared.py": ""}, ["a.py", "b.pdf"]),
        ({"a.py": "from b import *", "b.py": DECK}, ["a.py", "b.py"]),
        ({"poker.py": "import cards\n" + ACE, "cards.py": "import poker\n" + DECK}, ["poker.py"]),
        ({"a/hw_1_2_poker.py": DECK, "b/hw_1_2_poker.py": DECK}, ["a", "b"]),
        (
            {"poker_2024_1_a.py": DECK, "poker_2024_1_b.py": DECK},
            ["poker_2024_1_a.py", "poker_2024_1_b.py"],
        ),
        (
            {"x.zip": zipped({"a_1_2_p.py": DECK, "b_3_4_p.py": DECK}), "c.py": ""},
            ["a_1", "b_3", "c.py"],
        ),
        ({f"Poker_u1_attempt_2024-01-02-03-04-05{end}": DECK for end in (".txt", "_p.py")}, ["u1"]),
    ],
)
def test_who_the_students_are(files, names, tmp_path):
    assert [s.submission for s in students_in(write(tmp_path / "in", files))] == names


def test_a_class_may_have_a_name_like_a_students_file(tmp_path):
    files = {"a.py": DECK, "b.py": DECK}
    write(write(tmp_path, {"cs_2024_1_poker.zip": zipped(files)}) / "cs_2024_1_poker", files)
    for name in ("cs_2024_1_poker", "cs_2024_1_poker.zip"):
        assert [s.submission for s in students_in(tmp_path / name)] == ["a.py", "b.py"]


def test_several_paths_may_be_students_or_sections(tmp_path):
    files = {"a/poker.py": DECK, "a/notes.txt": "", "s/b.py": DECK, "s/c.py": DECK}
    write(tmp_path, files | {"t/b.py": DECK, "t/d.py": DECK})
    students = students_in(*(tmp_path / name for name in "ast"))
    assert [s.submission for s in students] == ["a", "c.py", "d.py", "s/b.py", "t/b.py"]


def test_a_loose_file_brings_what_it_names_but_no_classmates_work(tmp_path):
    files = {"a.py": "import b\nopen('b.py'), open('data/x.txt')", "b.py": DECK, "data/x.txt": ""}
    first, _ = students_in(write(tmp_path / "in", files))
    assert rebuilt(first, tmp_path / "desk") == ["a.py", "data/x.txt"]


def test_a_linked_folder_is_a_student_but_her_links_lead_nowhere_else(tmp_path):
    write(tmp_path, {"elsewhere/poker.py": DECK, "in/b/poker.py": DECK, "secret.txt": ""})
    (tmp_path / "in/a").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "in/c").symlink_to(tmp_path / "gone")
    (tmp_path / "elsewhere/secret.txt").symlink_to(tmp_path / "secret.txt")
    (tmp_path / "elsewhere/all").symlink_to(tmp_path)
    linked, _, broken = students_in(tmp_path / "in")
    assert rebuilt(linked, tmp_path / "desk") == ["poker.py"]
    with pytest.raises(InputError, match="leads nowhere"):
        broken.rebuild(tmp_path / "other")


def test_an_unreadable_folder_has_a_row(tmp_path, monkeypatch):
    def refuse(path, real=Path.iterdir):
        if path.name == "a":
            raise PermissionError(13, "Permission denied", str(path))
        return real(path)

    monkeypatch.setattr(Path, "iterdir", refuse)  # A mode would not stop root.
    folder = write(tmp_path / "in", {"a/poker.py": DECK, "b.zip": "damaged"})
    main(["poker", str(folder), "--csv", str(tmp_path / "marks.csv")])
    _, first, second = (tmp_path / "marks.csv").read_text().splitlines()
    assert "a could not be read: Permission denied" in first
    assert "b.zip could not be unpacked" in second


def test_an_archive_stays_in_its_folder(tmp_path):
    files = {"../up.py": "", f"{tmp_path}/absolute.py": "", "..\\..\\back\\slash.py": ""}
    write(tmp_path, {"a.zip": zipped(files)})
    unpack(tmp_path / "a.zip", target := tmp_path / "deep" / "target", Room())
    assert [path.is_relative_to(target) for path in tmp_path.rglob("*.py")] == [True] * 3


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_an_archive_need_not_say_how_its_names_are_spelled(encoding, tmp_path):
    name = "Zoë Müller.py".encode(encoding)
    content = zipped({"x" * len(name): DECK}).replace(b"x" * len(name), name)
    (student,) = students_in(write(tmp_path, {"class.zip": content}) / "class.zip")
    assert student.name == "Zoë Müller"


def test_an_archive_has_limits(tmp_path):
    nested = zipped({"poker.py": DECK})
    for _ in range(3):
        nested = zipped({"a.zip": nested})
    write(
        tmp_path, {"in/a.zip": nested, "in/b.py": "", "c.zip": zipped({"x": "0" * 10**6, "y": "0"})}
    )
    with pytest.raises(InputError, match="nested more than 3 deep"):
        students_in(tmp_path / "in")[0].rebuild(tmp_path / "desk")
    for room in (Room(most_files=1), Room(most_megabytes=1)):
        with pytest.raises(InputError, match="more than the limit"):
            unpack(tmp_path / "c.zip", tmp_path / "out", room)
        assert not list((tmp_path / "out").iterdir())
