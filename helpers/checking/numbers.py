"""Finding the numbers in what a student's code printed."""

import re

_NUMBER = re.compile(
    r"""
    (?: (?<![\w-]) - )?                 # a minus sign, but not the last of a row of dashes
    (?: \d{1,3} (?:,\d{3})+ (?!\d) (?:\.\d+)?
      | \d+ (?:\.\d+)?
      | (?<![\w.]) \.\d+ )              # .5, but not the last of a row of dots
    (?: e [-+]? \d+ )?
    """,
    re.VERBOSE | re.IGNORECASE,
)


def numbers_shown(text: str) -> list[float]:
    """Every number in the text, however its columns are ruled.

    >>> numbers_shown("Flush....1.9e-03  Pair---42%  Area: −.5  1,000,000  4,0.25")
    [0.0019, 42.0, -0.5, 1000000.0, 4.0, 0.25]
    """
    return [float(each.replace(",", "")) for each in _NUMBER.findall(text.replace("−", "-"))]
