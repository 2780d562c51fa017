import shutil
from fractions import Fraction

import numpy as np
import pytest

from helpers import InputError, three_card
from helpers.three_card import panels, pay_tables
from helpers.three_card.pay_tables import PAIR_PLUS, read_file

HEAD = "Straight flush,Three of a kind,Straight,Flush,Pair\n"
NOTES = HEAD.replace("\n", ",Notes\n")
CLEAN = HEAD + "40,30,6,4,1\n40,30,6,3,1\n"


def read(folder, content):
    path = folder / "pays.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_file(path, PAIR_PLUS)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        f"Café tables\n\n{CLEAN}".encode("cp1252"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.upper().replace(",", " , ").replace("\n", "\n,,\n"),
        CLEAN + "# the usual two\n40,30,6,4,1",
        HEAD + '"40 to 1",30:1,6.0,4,1\n40,30,6,3,1,,\n',
        f"Name,{HEAD}#1,40,30,6,4,1\n# old,50,30,6,4,1\n#2 is rare\n# 2,40,30,6,3,1",
        f"#,{HEAD}1,40,30,6,4,1\n2,40,30,6,3,1",
        f"```csv\n{CLEAN}```",
        CLEAN + "#50,30,6,4,1",
        "Note,Pair,Flush,Straight,three_of_a_kind,Straight flush\nold,1,4,6,30,40\n,1,3,6,30,40",
    ],
)
def test_files_as_people_save_them(content, tmp_path):
    assert read(tmp_path, content) == [(40, 30, 6, 4, 1), (40, 30, 6, 3, 1)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "needs a row with each of these headings"),
        (bytes(range(256)), "pays.csv"),
        ("40,30,6,4,1", "headings"),
        (HEAD.replace("Pair", "Pair,Pair") + "40,30,6,4,1,2", "headings once"),
        (HEAD, "has no payouts"),
        (CLEAN + "40,30,6,4", "line 4: The Pair Plus payout for pair"),
        (HEAD + "40,30,six,4,1", "line 2: .* straight must be .* not 'six'"),
        (CLEAN + "#REF!,30,6,4,1", "not '#REF!'"),
        (HEAD + "40,30,6,-4,1", "not '-4'"),
        (HEAD + "40,30,6,4,3 to 2", "not '3 to 2'"),
        (HEAD + "1,000,30,6,4,1", "more cells than there are headings"),
        (NOTES + "1,000,30,6,4,1", "line 2: 1,000 may be one number or two"),
        (NOTES + "40,30,6,4,1\n2,500 to 1,30,6,4,1 to 1", "line 3: 2,500 may be"),
        (HEAD + "1,000,30,6,4", "line 2: 1,000 may be"),
        (f"Name,{HEAD}#old,40,30,6,4,1", "line 2: '#old' may be a name or a comment"),
    ],
)
def test_bad_files_are_refused(content, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content)


def test_thousands_are_read_where_they_are_clear(tmp_path):
    rows = '"1,000",30,6,4,1,7\n1, 500,6,4,1,7\n100,100,6,4,1,7'
    assert [table[:2] for table in read(tmp_path, NOTES + rows)] == [
        (1000, 30),
        (1, 500),
        (100, 100),
    ]
    for typed in ("1,000-30-6-4-1", "1,000, 30, 6, 4, 1", "1,000,30,6,4,1"):
        assert PAIR_PLUS.table(typed) == (1000, 30, 6, 4, 1)
    with pytest.raises(InputError, match="needs 5 payouts"):
        PAIR_PLUS.table("1,500-30-6-4")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.csv"):
        read_file(tmp_path / "gone.csv", PAIR_PLUS)


@pytest.mark.parametrize(
    "pays",
    ["40-30-6-3-1", " 40 - 30 - 6 - 3 - 1", "40, 30, 6, 3, 1", "40/30/6/3/1", "40–30–6–3–1"],
)
def test_typed_tables(pays):
    assert (
        PAIR_PLUS.table(pays) == PAIR_PLUS.table(np.array([40, 30, 6, 3, 1])) == (40, 30, 6, 3, 1)
    )


@pytest.mark.parametrize("pays", ["", "40-30-6", "40 30 6 -4 1", "40-30-6-4-1.5", 40, [1] * 6])
def test_bad_typed_tables_are_refused(pays):
    with pytest.raises(InputError, match="Pair Plus"):
        three_card.pair_plus_edge(pays)


def test_edited_files_change_the_game(tmp_path, monkeypatch):
    monkeypatch.setattr(pay_tables, "FOLDER", shutil.copytree(pay_tables.FOLDER, tmp_path / "data"))
    before = three_card.house_edge()
    (pay_tables.FOLDER / "ante_bonus.csv").write_text(
        "Straight flush,Three of a kind,Straight\n5,3,1"
    )
    (pay_tables.FOLDER / "pair_plus.csv").write_text(CLEAN + "35,25,6,4,1")
    assert three_card.house_edge() - before == Fraction(52, 22100)
    assert panels.casino().controls["pair_plus_pays"].options[-1] == "35-25-6-4-1"
