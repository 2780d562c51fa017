"""Reading a text file, whichever editor or spreadsheet saved it."""

import codecs

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]


def decoded(content: bytes) -> str:
    """The text in UTF-8, UTF-16, UTF-32 or Windows-1252, without any byte-order mark.

    >>> {decoded("café".encode(name)) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")}
    {'café'}
    """
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return content.decode(encoding, "replace")
    # Without a mark, UTF-16 shows itself by a zero beside each English letter.
    start = content[:2000]
    for zeros, encoding in [(start[1::2], "utf-16-le"), (start[::2], "utf-16-be")]:
        if zeros.count(0) > 0.9 * len(zeros):
            return content.decode(encoding, "replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", "replace")
