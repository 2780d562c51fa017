"""Numbers as programs print them, and how much rounding may have hidden."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple


class Style(NamedTuple):
    """A way to write numbers: the marks between thousands, and the decimal point."""

    thousands: str
    point: str
    note: str = ""


ENGLISH = Style(",_'’\u00a0\u202f\u2009", ".")
SPACED = Style(" ", ".", "Spaces inside numbers were read as marking thousands.")
CONTINENTAL = Style(
    ". \u00a0\u202f", ",", "Commas were read as decimal points, and dots as marking thousands."
)
_LARGEST = Decimal("1e60")
_MULTIPLES = {"thousand": 10**3, "k": 10**3, "million": 10**6, "m": 10**6, "billion": 10**9}


class Printed(NamedTuple):
    """A number, with the words between it and its neighbours."""

    value: Decimal
    percent: bool = False
    before: str = ""
    after: str = ""

    @property
    def is_count(self) -> bool:
        """Whether it could be a number of hands."""
        return not self.percent and self.value >= 0 and self.value == self.value.to_integral()


def styles_of(text: str) -> list[Style]:
    """The styles that a text's numbers could be in, the likeliest first.

    >>> styles_of("Pair: 42,26 %") == [CONTINENTAL], styles_of("Pair: 422,569") == [ENGLISH]
    (True, True)
    """

    def mark_a_fraction(numbers: list[str]) -> bool:
        return any(not re.fullmatch(r"[1-9]\d{0,2}(?:[,.]\d{3})+", number) for number in numbers)

    dots = mark_a_fraction(re.findall(r"(?<!\d)\d+(?:\.\d+)+", text))
    if not dots and mark_a_fraction(re.findall(r"(?<![\d,.])\d+,\d+(?![\d:]|,\d)", text)):
        return [CONTINENTAL]
    spaced, dotted = (re.search(rf"\d[{mark}]\d{{3}}\b", text) for mark in " .")
    return [ENGLISH, *[SPACED] * bool(spaced), *[CONTINENTAL] * bool(dotted and not dots)]


def numbers_in(text: str, style: Style = ENGLISH) -> list[Printed]:
    """Every number in a piece of lower-case text.

    >>> [float(number.value) for number in numbers_in("1,965 (1.5e-3%) of 2 million; 7,8")]
    [1965.0, 0.0015, 2000000.0, 7.0, 8.0]
    """
    mark, point = f"[{style.thousands}]", re.escape(style.point)
    grouped = rf"(?<!,)[1-9]\d{{0,2}}(?:{mark}\d{{3}})+(?!\d{'' if point == ',' else '|,[0-9]'})"
    pattern = (
        r"(?P<minus>(?<![\w-])-)?"
        rf"(?P<digits>(?:{grouped}|\d+)(?:{point}\d+)?|(?<![\w.]){point}\d+)"
        r"(?:(?:e| ?[x×*] ?10\^)(?P<power>[+-]?\d{1,3})|(?<=\b10)(?:\^|\*\*)(?P<tens>\d\d?))?"
        rf"(?: ?(?P<times>{'|'.join(_MULTIPLES)})\b)?(?P<percent>\s*(?:%|per ?cent\b(?!\s*[:=])))?"
    )
    matches, found = list(re.finditer(pattern, text)), []
    for i, match in enumerate(matches):
        digits = re.sub(mark, "", match["digits"]).replace(style.point, ".")
        value = Decimal(f"{match['minus'] or ''}{digits}e{match['power'] or 0}")
        value **= int(match["tens"] or 1)
        before = text[matches[i - 1].end() if i else 0 : match.start()]
        after = text[match.end() : matches[i + 1].start() if i + 1 < len(matches) else None]
        value = min(value * _MULTIPLES.get(match["times"], 1), _LARGEST)
        found.append(Printed(value, bool(match["percent"]), before, after))
    return found


def last_places(values: Sequence[Decimal], *, one_format: bool) -> list[Decimal]:
    """What one unit in the last place of each number is worth.

    Programs drop trailing zeros, so 0.004 beside 0.4226 means 0.0040. A column in one format has
    so many decimals or so many significant digits; the coarser of the two is safe for both.

    >>> [str(unit) for unit in last_places([Decimal("0.004"), Decimal("0.4226")], one_format=True)]
    ['0.0001', '0.0001']
    """
    own = [int(value.as_tuple().exponent) for value in values]
    digits = max(len(value.as_tuple().digits) for value in values)
    places = [max(min(own), v.adjusted() - digits + 1) for v in values] if one_format else own
    return [Decimal(10) ** (p if v else min(own)) for v, p in zip(values, places, strict=True)]
