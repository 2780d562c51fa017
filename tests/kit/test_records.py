"""Notebooks and word lists that earlier releases saved."""

import copy

import nbformat
import pytest

from helpers.boggle import panels as boggle
from helpers.kit.records import STATE, upgrade
from helpers.poker import panels as poker
from tests.earlier import WORD_FILE, saved_by_release


def opened(editor, file):
    """Open a notebook, and give a function that runs one of its cells."""
    notebook = nbformat.read(file, 4)
    outputs = copy.deepcopy([cell.outputs for cell in notebook.cells])
    upgrade(notebook, file.parent)
    nbformat.validate(notebook)
    assert [cell.outputs for cell in notebook.cells] == outputs
    editor.metadata = {cell.id: cell.metadata.get(STATE) for cell in notebook.cells}
    editor.restart()

    def run(number, make, **keywords):
        cell = notebook.cells[number]
        return editor.run(make, **{"cell": cell.id, "code": cell.source} | keywords)

    return run


def test_settings_pasted_text_and_the_word_list_come_back(editor, tmp_path):
    run = opened(editor, saved_by_release(2, tmp_path))
    assert list(run(2, boggle.word_list).words) == ["quit", "tie"]
    tallies = run(1, poker.check_program)
    assert tallies.settings["tallies"].startswith("Dealing 200,000 hands <today> & counting\nRoyal")
    assert "Chance explains these tallies" in tallies.stage.shot.report.plain
    settings = run(0, poker.convergence, n=1000).settings
    assert (settings["n"], settings["seed"], settings["cards"]) == (2500, 5, 7)
    assert ("Flush" in settings["show"], "Straight flush" in settings["show"]) == (False, True)


def test_a_keyword_that_is_edited_before_the_first_run_wins(editor, tmp_path):
    run = opened(editor, saved_by_release(2, tmp_path))
    settings = run(0, poker.convergence, n=20, code="edited").settings
    assert (settings["n"], settings["seed"]) == (20, 5)


def test_a_reset_list_stays_reset_and_its_file_is_left_for_other_copies(tmp_path):
    notebook = nbformat.read(saved_by_release(2, tmp_path), 4)
    notebook.cells[2].metadata[STATE] = {"boggle-words": {"at": 1}}
    upgrade(notebook, tmp_path)
    assert notebook.cells[2].metadata[STATE] == {"boggle-words": {"at": 1}}
    assert (tmp_path / WORD_FILE).exists()


@pytest.mark.parametrize("content", [None, '{"source": '])
def test_a_missing_or_damaged_word_file_is_reported_and_can_be_put_back(editor, tmp_path, content):
    file = saved_by_release(2, tmp_path)
    (tmp_path / WORD_FILE).unlink()
    if content:
        (tmp_path / WORD_FILE).write_text(content)
    trouble = editor.state(opened(editor, file)(2, boggle.word_list))["trouble"]
    assert ("damaged" if content else f"{WORD_FILE}, which is not beside") in trouble
    assert content is None or (tmp_path / WORD_FILE).read_text() == content

    notebook = nbformat.read(file, 4)
    upgrade(notebook, tmp_path)
    nbformat.write(notebook, tmp_path / "saved again.ipynb")
    saved_by_release(2, tmp_path)
    run = opened(editor, tmp_path / "saved again.ipynb")
    assert list(run(2, boggle.word_list).words) == ["quit", "tie"]


def test_the_first_release_saved_no_settings_so_nothing_changes(tmp_path):
    file = saved_by_release(1, tmp_path)
    notebook = nbformat.read(file, 4)
    upgrade(notebook, tmp_path)
    assert notebook == nbformat.read(file, 4)
