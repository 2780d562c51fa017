"""Reading a text file, whichever editor or spreadsheet saved it."""

from charset_normalizer import from_bytes

from helpers.inputs import InputError

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decoded(content: bytes, name: str) -> str:
    """The text of the named file, without any byte-order mark.

    >>> decoded("café tea".encode("utf-16"), "words.txt")
    'café tea'
    """
    text = from_bytes(content, cp_isolation=ENCODINGS).best()
    if text is None:
        raise InputError(f"{name} is not plain text. Save it as plain text, in UTF-8.")
    return str(text)
