import codecs
import gzip
import json
import pickle
import runpy
import warnings
from pathlib import Path

import pytest

from helpers import InputError, boggle
from helpers.boggle import word_files
from helpers.kit.inputs import decoded
from helpers.kit.resources import DATA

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
            for name in [
                "utf-8-sig",
                "utf-16",
                "utf-16-le",
                "utf-16-be",
                "utf-32",
                "utf-32-le",
                "utf-32-be",
            ]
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


MEANINGS = ["making no noise", "to stop, or leave", "a hot drink", "a knot [n -S]"]


def each(form):
    rows = enumerate(zip(WORDS, MEANINGS, strict=True), 1)
    return "".join(form.format(n=n, w=w, W=w.upper(), m=m) + "\n" for n, (w, m) in rows)


@pytest.mark.parametrize(
    ("content", "note"),
    [
        (each("{W} {m}"), "start of each line"),
        (each("{w} {m}"), "start of each line"),
        (each("{w}: {m}"), "start of each line"),
        (each("{w} - {m}") + "ice cream - a dessert", "start of each line"),
        (each("{w} (n.) {m}"), "start of each line"),
        (each("{w} noun"), "start of each line"),
        (each("{n}. {w} – {m}"), "start of each line"),
        ("Club words for 2024\n" + each("{W} {m}"), "start of each line"),
        ("QUIET\nQUIT to stop [v]\nTEA a drink [n -S]\nTIE", "start of each line"),
        ("4\nquiet/SM\nquit\ntea/S\tpo:noun\ntie", "endings such as -s and -ed are not added"),
        (each("{w}/SM"), "stems"),
        (each("{w} {n}"), "numbers beside the words"),
        ("quiet, quit, tea,\ntie", "every word"),
        ("quiet, quit\ntea, tie.", "every word"),
        ("quiet, quit, ice cream\ntea, tie", "every word"),
        ("quiet, ice cream, quit, tea, tie", "every word"),
        ("[quiet, quit, tea, tie]", "every word"),
        (each("{w} {m}").upper(), "start of each line"),
        ("quiet;quit;tea;tie", "every word"),
        ("quiet\tquit\ttea\ntie", "every word"),
        ("quiet quit tea\ntie", "every word"),
        ("quiet quit tea tie", "every word"),
        ("words = ['quiet', 'quit',\n  'tea', 'tie']\n", "every word"),
        *((each(mark + "{w}"), "bullets") for mark in ["{n}. ", "{n})", "({n}) ", "#{n} "]),
        *((each(mark + "{w}"), "bullets") for mark in ["• ", "- ", "*", "\uf0b7\t", "a) "]),
        ("Monday:\n" + each("- {w}"), "bullets"),
        ("word,meaning\n" + each('{w},"{m}"'), "headed 'word'"),
        ("word,meaning\n" + each("{w},x{w}"), "headed 'word'"),
        ("My list;;\n\nRank;Meaning;Word\n" + each("{n};{m};{w}"), "headed 'Word'"),
        ("#,Word\n" + each("{n},{w}"), "headed 'Word'"),
        (",word,count\n" + each("{n},{w},7"), "headed 'word'"),
        ("name\tfrequency\n" + each("{w}\t1e-{n}"), "headed 'name'"),
        ("| Word | Meaning |\n|---|---|\n" + each("| {w} | {m} |"), "headed 'Word'"),
        (each("{W}\t{m}"), "column 1"),
        (each("{w},{m}"), "column 1"),
        (each("{n},{w},noun"), "column 2"),
        (each('{w},"{m}'), "column 1"),
        (json.dumps(WORDS), "JSON"),
        (f"```json\n{json.dumps(WORDS)}\n```", "JSON"),
        (json.dumps({"long": WORDS[:2], "short": WORDS[2:]}), "words in its lists"),
        (json.dumps({word: ["a thing", "a deed"] for word in WORDS}), "keys"),
        (json.dumps({"title": "Mine", "words": WORDS}, indent=2), "JSON"),
        (json.dumps(dict.fromkeys(WORDS, 1)), "JSON"),
        (json.dumps([{"id": "x", "word": word} for word in WORDS]), "JSON"),
        ("# one\n# two\n# a, b\n# three\n# four\n" + CLEAN, "Skipped 5 comments"),
    ],
)
def test_a_layout_is_recognised_and_reported(load, content, note):
    words = load(content)
    assert (list(words), words.warning) == (WORDS, "")
    assert note in repr(words)


@pytest.mark.parametrize(
    "other", ["ice cream", "ice cream\nhot dog\nice cream cone", "and/or", "-ing", "NASA rocket"]
)
def test_a_few_odd_lines_do_not_change_how_a_plain_list_is_read(load, other):
    for words in (load(CLEAN + other), load(f"{other}\n{CLEAN}")):
        assert (list(words), words.note) == (WORDS, "")
        assert sum(words.left_out.values()) == len(other.splitlines())


@pytest.mark.parametrize("form", ["{W} a thing, or two [n -S]", "{w}/SM", '{w},"a thing"'])
def test_a_real_list_in_another_layout_has_the_same_words(load, form):
    words = boggle.standard_words(10)
    lines = [form.format(w=word, W=word.upper()) for word in words]
    assert load("\n".join(lines)) == words


@pytest.mark.parametrize("case", [str.upper, str.lower], ids=["upper", "lower"])
def test_only_a_few_words_need_have_meanings(load, case):
    words = boggle.standard_words(10)
    lines = [case(word) + " a kind of thing" * (n % 50 == 0) for n, word in enumerate(words)]
    assert load("\n".join(lines)) == words


@pytest.mark.parametrize("gap", [" ", ",", ", ", "\t"])
def test_one_enormous_line_is_read(load, gap):
    words = boggle.standard_words(35)
    assert load("My list:\n" + gap.join(words)) == words


@pytest.mark.parametrize("piece", ["a", "A", "1", "1 ", "[", '"', "a/", "'"])
def test_an_enormous_line_of_nothing_is_left_out(load, piece):
    assert list(load(CLEAN + piece * 200_000)) == WORDS


def test_letters_that_a_pdf_joined_are_parted(load):
    assert list(load("\ufb01sh\nwa\ufb04e\n")) == ["fish", "waffle"]


def test_losing_most_of_a_file_warns_every_time(load):
    content = "ice cream\nhot dog\ntea"
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("default")
        words, _ = [load(content) for _ in range(2)]
    assert [str(warning.message) for warning in caught] == [f"mine.txt: {words.warning}"] * 2
    assert "2 of 3 entries, such as 'ice cream'" in words.warning
    assert word_files.read_words(content.encode(), "upload").warning == words.warning
    assert f"WARNING: {words.warning}" in repr(pickle.loads(pickle.dumps(words.without("tea"))))


def test_two_columns_of_words_with_no_headings_are_not_read_silently(load):
    with pytest.warns(UserWarning, match="other columns were not used"):
        assert list(load("cat,gato\ndog,perro")) == ["cat", "dog"]


def test_groups_of_words_are_not_silently_taken_for_meanings(load):
    with pytest.warns(UserWarning, match="after each colon were not used"):
        load("Pets: cat, dog\nFood: tea, rice")


def test_running_text_is_not_read_silently(load):
    with pytest.warns(UserWarning, match="running text"):
        load("the cat sat on the mat\nthe dog sat on the cat\nthe mat sat still")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_one_accent_late_in_a_long_file_is_decoded(encoding):
    text = "# charset=windows-1252\n" + CLEAN * 20_000 + "café\n"
    assert decoded(text.encode(encoding), "mine.txt") == text


def test_a_system_dictionary_says_what_it_left_out(load):
    with pytest.warns(UserWarning, match="8 of 11 entries"):
        words = load("Paris\nNATO\ndog's\nice cream\nmp3\ncafé\nox\ndog\ndog\ncat\n" + "z" * 101)
    assert list(words) == ["cat", "dog"]
    assert repr(words).endswith(
        "Left out: 2 with capitals, 3 with spaces, digits or punctuation, "
        "1 with accents or other alphabets, 1 with fewer than 3 letters, "
        "1 with more than 100 letters, 1 repeated."
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        (" \n\n", "is empty"),
        ("word,meaning\n", "has no words"),
        (CLEAN + "\x1b[0mcat\n", "is not plain text: line 5"),
        pytest.param(gzip.compress(CLEAN.encode(), mtime=0), "is not plain text", id="gzip"),
        (b"%PDF-1.4\nstream\nendstream\n", "is not plain text"),
        (bytes(100), "is not plain text"),
        ("cat/tea/house", "has no usable words"),
        ("ice cream\nhot dog", "has no usable words: it begins with 'ice cream'"),
    ],
)
def test_an_unusable_file_is_refused_by_name(load, content, cause):
    with pytest.raises(InputError, match=f"mine.txt {cause}"):
        load(content)


def test_a_missing_file_a_folder_and_an_oversized_file_are_refused(load, tmp_path, monkeypatch):
    for path in (tmp_path / "absent.txt", tmp_path):
        with pytest.raises(InputError, match=f"Could not read .*{path.name}"):
            boggle.load_words(path)
    monkeypatch.setattr(word_files, "MOST_BYTES", len(CLEAN))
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


def test_hiding_ignores_quotes_and_names_only_what_was_never_there():
    words = boggle.load_words(["plane", "water", "tea", "tie"])
    fewer = words.without('plane, wether, "water"').without("[‘tie’, 'plane']")
    assert (list(fewer), fewer.not_found) == (["tea"], ("wether",))
    assert repr(fewer) == (
        "your list, 1 word. Left out: 3 hidden on request. "
        "Not in the list, so not hidden: 'wether'."
    )


@pytest.mark.parametrize("size", [30, 69, 35.5, "big"])
def test_a_size_that_the_standard_list_does_not_have_is_refused(size):
    with pytest.raises(InputError, match="10, 20, 35, 40, 50, 55, 60, 70, but not"):
        boggle.standard_words(size)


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
