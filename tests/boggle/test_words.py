import codecs
import gzip
import runpy
from pathlib import Path

import pytest

from helpers import InputError, boggle
from helpers.boggle import loading
from helpers.resources import DATA

WORDS = ["quiet", "quit", "tea", "tie"]
CLEAN = "\n".join(WORDS) + "\n"
BUILD = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "build_word_list.py"))


@pytest.fixture
def load(tmp_path):
    def load(content):
        file = tmp_path / "mine.txt"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return boggle.load_words(file)

    return load


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        *(
            CLEAN.encode(name)
            for name in ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
        ),
        codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
        (CLEAN + "café\n").encode("cp1252"),
        CLEAN.replace("\n", "\u00a0\n").encode("cp1252"),
        CLEAN.upper(),
        CLEAN.title(),
        "QUIET\nQUIT\nTEA\ntie",
        "\n\n  tie \n\ttea\n\nquit\ntea\nquiet",
        '"quiet",,\n"quit",,\ntea;;\ntie\t\n,,\n',
        "quiet\t1200\nquit,35\n3 tea\ntie 0.5\n",
        "# My list\n" + CLEAN + "\x1a",
    ],
)
def test_however_a_list_is_saved_it_gives_the_same_words(load, content):
    assert list(load(content)) == WORDS


def test_a_system_dictionary_says_what_it_left_out(load):
    words = load("Paris\nNATO\ndog's\nice cream\nmp3\ncafé\nox\ndog\ndog\ncat\n" + "z" * 101)
    assert list(words) == ["cat", "dog"]
    assert repr(words) == (
        "mine.txt, 2 words. Left out: 2 with capitals, 3 with spaces, digits or punctuation, "
        "1 with accents or other alphabets, 1 with fewer than 3 letters, "
        "1 with more than 100 letters, 1 repeated."
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        (" \n\n", "is empty"),
        pytest.param(gzip.compress(CLEAN.encode(), mtime=0), "is not plain text", id="gzip"),
        (b"%PDF-1.4\nstream\nendstream\n", "is not plain text"),
        (bytes(100), "is not plain text"),
        ("tea ten tie", "has no usable words: it begins with 'tea ten tie'"),
    ],
)
def test_an_unusable_file_is_refused_by_name(load, content, cause):
    with pytest.raises(InputError, match=f"mine.txt {cause}"):
        load(content)


def test_a_missing_file_a_folder_and_an_oversized_file_are_refused(load, tmp_path, monkeypatch):
    for path in (tmp_path / "absent.txt", tmp_path):
        with pytest.raises(InputError, match=f"Could not read .*{path.name}"):
            boggle.load_words(path)
    monkeypatch.setattr(loading, "MOST_BYTES", len(CLEAN))
    assert list(load(CLEAN)) == WORDS
    with pytest.raises(InputError, match=r"mine\.txt is larger than the limit"):
        load(CLEAN + "a")


def test_arguments_of_the_wrong_kind_are_refused():
    with pytest.raises(InputError, match="is not a file name"):
        boggle.load_words(None)
    with pytest.raises(InputError, match="load_words"):
        boggle.simulate(10, seed=1, words="words.txt")
    with pytest.raises(InputError, match="from 10 to 70"):
        boggle.standard_words(95)
    with pytest.raises(InputError, match="as text"):
        boggle.standard_words().without(5)


def test_hiding_words_leaves_the_original_alone():
    words = boggle.load_words(WORDS)
    assert list(words.without(" TEA, quit unknown")) == ["quiet", "tie"]
    assert words.without(["tea", "quit"]).left_out == {"hidden on request": 2}
    assert list(words) == WORDS


def test_the_standard_list_is_clean_and_its_sizes_nest():
    small, middle, full = (boggle.standard_words(size) for size in (10, 35, 70))
    assert set(small) < set(middle) < set(full)
    assert len(full) == 110_833
    reread = boggle.load_words(DATA / "boggle" / "words.txt")
    assert (reread, reread.left_out) == (full, {})


def test_the_standard_list_agrees_with_its_corrections():
    words = set(boggle.standard_words())
    innocent, extra = (
        set((DATA / "boggle" / name).read_text().split())
        for name in ("innocent.txt", "also_dropped.txt")
    )
    assert innocent <= words
    assert extra.isdisjoint(map(BUILD["fingerprint"], words))


def test_the_build_drops_inflections_and_spares_the_innocent():
    unfit = {"bat", "bats", "batted", "batting", "cry", "cries", "bake", "baked", "baking"}
    words = unfit | {"batter", "bath", "tea", "teas"}
    extra = {BUILD["fingerprint"]("bake")}
    assert BUILD["dropped"](words, {"bat", "cry", "tea"}, extra, {"batter", "tea"}) == unfit
