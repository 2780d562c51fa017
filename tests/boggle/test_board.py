from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import InputError, boggle
from helpers.boggle._input import from_numbers
from helpers.boggle.rules import points

BEST = tuple(map(tuple, ["pers", "latg", "sine", "ters"]))


@pytest.mark.parametrize(
    "typed",
    [
        "pers latg sine ters",
        "pers/latg/sine/ters",
        " pers / latg / sine / ters / ",
        "pers,latg, sine,ters,",
        "pers;latg;sine;ters",
        "pers|latg|sine|ters",
        "pers\r\nlatg\r\n\r\nsine\r\nters\r\n",
        "PERS Latg SINE ters",
        "P E R S\nL A T G\nS I N E\nT E R S",
        "P\tE\tR\tS\nL\tA\tT\tG\nS\tI\tN\tE\nT\tE\tR\tS",
        "p,e,r,s\nl,a,t,g\ns,i,n,e\nt,e,r,s",
        "P E R S, L A T G, S I N E, T E R S",
        "P E R S  L A T G  S I N E  T E R S",
        "p,e,r,s,l,a,t,g,s,i,n,e,t,e,r,s",
        "perslatgsineters",
        "'pers\u00a0latg sine ters'",
        ["pers", "latg", "sine", "ters"],
        [list("PERS"), list("latg"), list("sine"), list("ters")],
        np.array(BEST),
        "4 4\nP E R S\nL A T G\nS I N E\nT E R S\n",
        "\ufeff4x4\r\npers\r\nlatg\r\nsine\r\nters",
        "4\n4\nperslatgsineters",
        "4\npers latg sine ters",
        "4 4 P E R S L A T G S I N E T E R S",
        "4,4,,\np,e,r,s\nl,a,t,g\ns,i,n,e\nt,e,r,s",
        "| P | E | R | S |\n| L | A | T | G |\n| S | I | N | E |\n| T | E | R | S |",
        "p;e;r;s\nl;a;t;g\ns;i;n;e\nt;e;r;s",
        '"pers", "latg", "sine", "ters"',
        str(["pers", "latg", "sine", "ters"]),
        str([list(row) for row in BEST]),
        str(np.array(BEST)),
        "\n".join(str(list(row)) for row in BEST),
        str(list("perslatgsineters")),
        "[P][E][R][S]\n[L][A][T][G]\n[S][I][N][E]\n[T][E][R][S]",
        "+-+-+-+-+\r\n".join(["", *(f"|{'|'.join(row)}|\r\n" for row in BEST), ""]),
        "┌────┐\n│pers│\n│latg│\n│sine│\n│ters│\n└────┘",
        ["4 4\n", "pers\n", "latg\n", "sine\n", "ters\n"],
    ],
)
def test_every_way_of_typing_a_board_gives_the_same_board(typed):
    assert boggle.read_board(typed).rows == BEST


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Qu I / T E", "Qu I\nT  E"),
        ("qi te", "Qu I\nT  E"),
        ("qui te", "Qu I\nT  E"),
        ("quite", "Qu I\nT  E"),
        ("quit", "Qu U\nI  T"),
        ("qu it", "Qu U\nI  T"),
        ("qua bcd", "Qu U  A\nB  C  D"),
        ("Q U / I T", "Qu U\nI  T"),
        ("2 3\nabcdef", "A  B  C\nD  E  F"),
        ("2 2\nQu I\nT E", "Qu I\nT  E"),
        ("2 3\nqua\nqub", "Qu U  A\nQu U  B"),
        ("cat /", "C  A  T"),
        ("c/a/t", "C\nA\nT"),
    ],
)
def test_qu_is_one_tile_unless_only_two_fill_the_row(typed, shown):
    assert str(boggle.read_board(typed)) == shown


@given(st.integers(1, 5), st.integers(1, 5), st.data())
def test_a_printed_board_reads_back(height, width, data):
    cells = height * width
    letters = data.draw(st.lists(st.sampled_from([0, 16, 20]), min_size=cells, max_size=cells))
    board = from_numbers(letters, width)
    assert boggle.read_board(board.line) == board
    if height > 1:
        assert boggle.read_board(str(board)) == board


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("pers lat sine ters", "Row 2, 'lat', has 3 tiles, but row 1 has 4"),
        ("per latg sine ters", "Row 1, 'per', has 3 tiles, but row 2 has 4"),
        ("pers latg s1ne ters", "Row 3, 's1ne', has '1'"),
        ("[ab cd", r"has '\['"),
        ("café abcd", "Row 1, 'café', has 'é'"),
        ("perslatgsineter", "Row 1 has 15 tiles"),
        ("", "row 1 has no letters"),
        (" / , ", "row 1 has no letters"),
        (["ab", ""], "Row 2 has no letters"),
        ("4 4\npers\nlatg\nsine", "says 4 rows of 4 tiles, but the board has 3 rows of 4"),
        ("3 2\nabc\ndef", "says 3 rows of 2 tiles, but the board has 2 rows of 3"),
        ("0 0\nabcd", "says 0 rows"),
        ("2 2\nab\ncde", "Row 2, 'cde', has 3 tiles"),
        ("4 4", "row 1 has no letters"),
        (None, "not None"),
        ([[1, 2], [3, 4]], "text or a list of rows"),
        ("a" * 21 * 21, "not 21 by 21"),
    ],
)
def test_a_bad_board_is_refused_with_its_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        boggle.solve(typed)


def test_points():
    assert [points("a" * n) for n in range(2, 11)] == [0, 1, 1, 2, 3, 5, 11, 11, 11]


@pytest.mark.parametrize("dice", ["new", "classic", "big"])
def test_a_roll_shows_each_die_once(dice):
    from scipy.optimize import linear_sum_assignment

    for board in boggle.roll_many(50, seed=1, dice=dice):
        cannot = np.array(
            [[t[0] not in die for t in board.tiles] for die in boggle.dice_faces(dice)]
        )
        assert cannot.shape[0] == cannot.shape[1]
        assert not cannot[linear_sum_assignment(cannot)].any()


@pytest.mark.parametrize("dice", ["new", "uniform"])
def test_every_face_is_equally_likely_in_every_cell(dice):
    from scipy.stats import chisquare

    n, faces = 20_000, "".join(boggle.dice_faces(dice))
    boards = boggle.roll_many(n, seed=1, dice=dice)
    seen = Counter((cell, tile[0]) for board in boards for cell, tile in enumerate(board.tiles))
    cases = list(product(range(16), sorted(set(faces))))
    expected = [n * faces.count(letter) / len(faces) for _, letter in cases]
    assert chisquare([seen[case] for case in cases], expected).pvalue > 0.001


def test_a_seed_fixes_the_roll():
    assert boggle.roll(seed=250).line == "pwdw lnmo aetc satn"
    assert boggle.roll(seed=250) == boggle.roll_many(5, seed=250)[0]
    with pytest.raises(InputError, match="'new', 'classic', 'big'"):
        boggle.roll(seed=1, dice="huge")
