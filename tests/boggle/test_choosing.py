"""The word list panel: what it shows, whom it reaches, and what it outlasts."""

import json
import re

import pytest

from helpers import boggle
from helpers.boggle import panels
from tests.support import download, move_every_control, press, showing

UPLOAD, PATH, HIDE = "Or upload a file", "Or a file's path", "Hide these words"


def everything_in(panel):
    """All the words that the browser, a download or a saved notebook gets from a panel."""
    drawn = [
        text.get_text() for text in panel.shown.picture.findobj(lambda a: hasattr(a, "get_text"))
    ]
    shot = panel.stage.shot
    parts = [*drawn, shot.alt, shot.report, panel.message, panel.form.words(), panel.form.face()]
    if "csv" in panel.downloads:
        parts.append(download(panel, "csv")[1].decode())
    return set(re.findall("[a-z]+", " ".join(map(str, parts)).lower()))


def test_every_control_matters_and_the_settings_make_the_same_panel():
    chosen = panels.word_list(boggle.standard_words(20))
    move_every_control(chosen, hide=[("tea",)])
    press(chosen, UPLOAD, "class.txt", b"plant\nseat")
    press(chosen, HIDE, "seat")
    assert showing(panels.word_list(**chosen.settings))[:2] == showing(chosen)[:2]


def test_other_panels_follow_the_chosen_list(tmp_path):
    chosen = panels.word_list()
    solver = panels.solver(chosen)
    press(chosen, UPLOAD, "class.txt", "PLANT\r\nSEAT\r\nIT\r\n".encode("utf-16"))
    assert "class.txt, 2 words. Left out: 1 with fewer" in chosen.shown.report.plain
    assert solver.shown.report.plain.startswith("2 words, 3 points")
    press(chosen, UPLOAD, "class.txt", b"plant")
    assert solver.shown.report.plain.startswith("1 word, 2 points")
    press(chosen, UPLOAD, "photo.png", b"\x89PNG\x00\x01")
    assert "photo.png is not plain text" in chosen.message
    assert list(chosen.words) == ["plant"]

    (tmp_path / "mine.txt").write_text("seat")
    press(chosen, PATH, f'"{tmp_path / "mine.txt"}"')
    assert solver.shown.picture.title.startswith("SEAT")
    press(chosen, PATH, "absent.txt")
    assert "absent.txt" in chosen.message


def test_a_call_takes_the_panel_for_its_list():
    chosen = panels.word_list(boggle.load_words(["quit", "tie"]), hide="tie")
    assert boggle.solve("qi te", words=chosen).words == ["quit"]


def test_a_warning_stays_in_the_title_and_the_report(tmp_path, recwarn):
    (tmp_path / "mine.txt").write_text("<b>1\ndog's\ntea\nit's\n")
    chosen = panels.word_list()
    press(chosen, PATH, str(tmp_path / "mine.txt"))
    press(chosen, HIDE, "ten")
    assert chosen.shown.picture.title.startswith("Warning")
    assert chosen.shown.report.plain.startswith("Warning\nMost of this list was left out")
    assert not [each for each in recwarn if "left out" in str(each.message)]


def test_a_word_that_is_not_in_the_list_is_named_only_as_it_is_typed():
    chosen = panels.word_list()
    press(chosen, HIDE, 'qualm, wethar, "water"')
    assert chosen.shown.report.plain.startswith("Not in this list, so not hidden: 'wethar'\n")
    chosen.set(words=boggle.standard_words(10))
    assert "does not have 2 words that you hid" in chosen.shown.report.plain
    assert not {"qualm", "wethar", "water"} & everything_in(chosen)
    press(chosen, "Unhide all")
    assert chosen.words is boggle.standard_words(10)


def test_hidden_words_appear_in_no_panel():
    hidden = {"pleasant", "wart", "cater", "tee"}
    chosen = panels.word_list()
    game = panels.play(chosen)
    press(game, "Your word", "wart")
    shown = [chosen, game, panels.solver(chosen), panels.stepper(chosen)]
    shown.append(panels.likeliest(chosen, n=500))
    assert hidden <= set().union(*map(everything_in, shown))
    press(chosen, HIDE, " ".join(hidden))
    assert not hidden & set().union(*map(everything_in, shown))
    press(game, "Your word", "wart")
    assert not hidden & everything_in(game)


def test_words_that_the_code_hides_stay_out_of_another_list():
    chosen = panels.word_list(boggle.standard_words().without("water"))
    chosen.set(words=boggle.standard_words(10))
    assert "water" not in chosen.words


def test_the_choice_outlasts_its_cell_and_still_reaches_earlier_panels(editor):
    chosen = editor.run(panels.word_list, boggle.standard_words())
    solver = panels.solver(chosen)
    editor.press(chosen, UPLOAD, "class.txt", b"plant\nseat\nmeat")
    editor.press(chosen, HIDE, "seat")
    again = editor.run(panels.word_list, boggle.standard_words())
    assert list(again.words) == ["meat", "plant"]
    editor.press(again, HIDE, "plant")
    assert solver.shown.report.plain.startswith("1 word, 1 point")


def test_the_choice_and_an_upload_that_was_put_aside_outlast_the_kernel(editor):
    chosen = editor.run(panels.word_list)
    editor.press(chosen, UPLOAD, "class.txt", b"plant\nseat\nit\nis\nan")
    editor.press(chosen, HIDE, "seat")
    uploaded = showing(chosen)[:2]
    editor.set(chosen, words="SCOWL 10: commonest")
    assert "seat" not in json.dumps(editor.metadata)
    editor.restart()
    again = editor.run(panels.word_list)
    assert again.words == boggle.standard_words(10).without("seat")
    editor.set(again, words="class.txt")
    assert showing(again)[:2] == uploaded
    editor.send(again, "reset")
    editor.restart()
    assert editor.run(panels.word_list).words is boggle.standard_words()


def test_a_list_from_a_path_follows_its_file_and_travels_without_it(editor, tmp_path):
    file = tmp_path / "mine.txt"
    file.write_text("tea")
    editor.press(editor.run(panels.word_list), PATH, str(file))
    file.write_text("tea\nten")
    editor.restart()
    assert list(editor.run(panels.word_list).words) == ["tea", "ten"]
    for spoil in (lambda: file.write_text(""), file.unlink):
        spoil()
        editor.restart()
        words = editor.run(panels.word_list).words
        assert (list(words), "the notebook's copy" in words.note) == (["tea", "ten"], True)


def test_a_later_run_names_a_misspelling_in_the_code_and_no_hidden_word(editor):
    chosen = editor.run(panels.word_list, hide="qualm wethar")
    editor.press(chosen, HIDE, "zebu")
    editor.set(chosen, words="SCOWL 10: commonest")
    editor.restart()
    again = editor.run(panels.word_list, hide="qualm wethar")
    assert {"qualm", "wethar", "zebu"} & everything_in(again) == {"wethar"}


@pytest.mark.parametrize("restarts", [False, True])
def test_an_edited_cell_changes_the_list_but_not_what_was_hidden(editor, restarts):
    chosen = editor.run(panels.word_list, hide="tea")
    editor.press(chosen, UPLOAD, "class.txt", b"plant\nseat")
    editor.press(chosen, HIDE, "seat")
    if restarts:
        editor.restart()
    again = editor.run(panels.word_list, boggle.standard_words(20), hide="water")
    assert again.words == boggle.standard_words(20).without("water seat")


def test_two_choosers_keep_their_own_lists(editor):
    def both():
        return [panels.word_list(boggle.standard_words(size)) for size in (10, 20)]

    pair, third = editor.run(both), editor.run(panels.word_list, cell="second")
    assert editor.run(both) == pair
    assert [each.words.name for each in (*pair, third)] == ["SCOWL 10", "SCOWL 20", "SCOWL 70"]


def test_a_damaged_choice_is_reported_under_the_cell_that_uses_it(editor, capsys):
    editor.press(editor.run(panels.word_list), HIDE, "tea")
    editor.restart()
    editor.metadata["first"]["boggle-words"]["moves"] = "cut sh"
    assert editor.run(panels.word_list).words is boggle.standard_words()
    assert "cannot be used" in capsys.readouterr().err
    assert editor.metadata["first"]["boggle-words"]["moves"] == "cut sh"
