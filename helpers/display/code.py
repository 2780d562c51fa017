"""Showing a module's code in a notebook, wherever the package is installed."""

import inspect
from types import ModuleType

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from helpers.kit.inputs import InputError, quoted
from helpers.kit.text import Text

__all__ = ["show_code"]

_FOLDED = Markup(
    '<details><summary style="cursor:pointer">Read <code>{}</code></summary>{}</details>'
)


def show_code(module: ModuleType) -> Text:
    """A module's code, folded behind its file's name until the reader opens it.

    >>> from helpers import bagels
    >>> show_code(bagels.rules)
    Read helpers/bagels/rules.py
    """
    if not isinstance(module, ModuleType):
        raise InputError(f"show_code takes a module, such as poker.rules, not {quoted(module)}.")
    name = module.__name__.replace(".", "/") + ".py"
    # The colours are written into the HTML, with their background, so they suit any theme.
    colours = HtmlFormatter(noclasses=True, prestyles="color:#000;padding:0.6em;overflow:auto")
    code = highlight(inspect.getsource(module), PythonLexer(), colours)
    # Only some releases of Pygments escape quotes. Between tags they need no escape.
    code = code.replace("&quot;", '"').replace("&#39;", "'")
    return Text(_FOLDED.format(name, Markup(code)), f"Read {name}")
