"""What a covered cell sends to the notebook. Every front end is sent the same."""

import pytest
from bs4 import BeautifulSoup
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from helpers import InputError, cover
from helpers.kit.server_extension import WIDGET_VIEW

CELLS = {
    "imports": "import sys; from IPython.display import *; from helpers import cover",
    "mixed": "print('before'); cover('Why?'); print('<b>', 1); display(Markdown('*two*')); 3",
    "coloured": "cover(); print('\\x1b[31mred\\x1b[0m')",
    "after": "print('in the open')",
    "figure": "cover(); import matplotlib.pyplot as plt; _ = plt.plot([1, 2])",
    "failing": "cover(); print('secret'); print('warned', file=sys.stderr); 1 / 0",
    "twice": "cover('One?'); print(1); cover('Two?'); print(2)",
    "cleared": "cover(); print('first'); clear_output(); print('last')",
    "handle": "cover(); handle = display('old', display_id=True)",
    "update": "handle.update('new')",
    "widget": "cover(); import ipywidgets; slider = ipywidgets.IntSlider(); slider",
}


@pytest.fixture(scope="module")
def notebook():
    notebook = new_notebook(cells=[new_code_cell(code, id=name) for name, code in CELLS.items()])
    return NotebookClient(notebook, allow_errors=True).execute()


@pytest.fixture
def sent(notebook):
    return {cell.id: cell.outputs for cell in notebook.cells}


def inside(output):
    """The HTML in an output's fold, which must be shut and hold everything."""
    (fold,) = BeautifulSoup(output.data["text/html"], "html.parser").children
    assert (fold.name, fold.get("open"), fold.summary.extract().text) == ("details", None, "Reveal")
    assert not any(kind.startswith("image/") for kind in output.data)
    return fold.decode_contents()


def test_all_that_follows_is_in_one_fold_and_in_its_plain_text(sent):
    before, bar, fold = sent["mixed"]
    assert (before.text, bar.data["text/plain"]) == ("before\n", "Covered: Why?")
    assert inside(fold) == "<pre>&lt;b&gt; 1</pre><p><em>two</em></p>\n<pre>3</pre>"
    assert fold.data["text/plain"].split("\n")[::2] == ["<b> 1", "3"]
    assert [output.text for output in sent["after"]] == ["in the open\n"]


def test_a_figure_that_pyplot_shows_after_the_cell_is_covered(sent):
    _, fold = sent["figure"]
    assert 'src="data:image/png;base64,iVBOR' in inside(fold)


def test_a_terminals_colour_codes_are_not_shown(sent):
    assert inside(sent["coloured"][-1]) == "<pre>red</pre>"


def test_errors_and_warnings_are_never_hidden(sent):
    _, warning, error, fold = sent["failing"]
    assert (warning.text, error.ename) == ("warned\n", "ZeroDivisionError")
    assert inside(fold) == "<pre>secret</pre>"


def test_each_cover_has_its_own_fold_and_clearing_empties_it(sent):
    assert [inside(fold) for fold in sent["twice"][1::2]] == ["<pre>1</pre>", "<pre>2</pre>"]
    assert inside(sent["cleared"][-1]) == "<pre>last</pre>"


def test_a_display_that_a_later_cell_updates_stays_covered(sent):
    assert inside(sent["handle"][-1]) == "<pre>'new'</pre>"


def test_any_widget_goes_in_a_shut_accordion(notebook, sent):
    (states,) = notebook.metadata.widgets.values()
    shown = states["state"][sent["widget"][-1].data[WIDGET_VIEW]["model_id"]]
    assert (shown["model_name"], shown["state"]["selected_index"]) == ("AccordionModel", None)


def test_a_result_in_place_of_the_question_is_refused():
    with pytest.raises(InputError, match="line of its own"):
        cover(42)
