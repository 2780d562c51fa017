"""Reading a text file, whichever editor or spreadsheet saved it."""

from charset_normalizer import from_bytes

from helpers.inputs import InputError

ENCODINGS = [
    *("ascii", "utf_8", "cp1252"),
    *("utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"),
]


def decoded(content: bytes, name: str) -> str:
    """The text of the named file, without any byte-order mark.

    >>> decoded("café tea".encode("utf-16"), "words.txt")
    'café tea'
    """
    text = from_bytes(content, cp_isolation=ENCODINGS, preemptive_behaviour=False).best()
    if text is None:
        raise InputError(f"{name} is not plain text. Save it as plain text, in UTF-8.")
    return str(text)
