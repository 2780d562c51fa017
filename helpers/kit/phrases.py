"""Numbers, and numbers of things, written for reading."""

import re
from math import floor, isfinite, isnan, log10


def counted(number: int, noun: str) -> str:
    """A number of things, for a noun with a regular plural.

    >>> counted(1, "word"), counted(1045, "word"), counted(0, "guess")
    ('1 word', '1,045 words', '0 guesses')
    """
    ending = "es" if noun.endswith("s") else "s"
    return f"{number:,} {noun}{'' if number == 1 else ending}"


def how_many(n: int, unit: str) -> str:
    """A number of trials, given their name in the plural.

    >>> how_many(1, "hands"), how_many(1, "tosses"), how_many(2000, "games")
    ('1 hand', '1 toss', '2,000 games')
    """
    return f"{n:,} {re.sub(r'(?<=ss|ch|sh)es$|s$', '', unit) if n == 1 else unit}"


_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def decimal(value: float, digits: int = 4) -> str:
    """A number to so many significant digits, with an exponent only if it is huge or tiny.

    >>> decimal(1.539e-6, 3), decimal(-12345.678), decimal(0.5), decimal(2.5e-14, 2)
    ('0.00000154', '−12,346', '0.5000', '2.5×10⁻¹⁴')
    """
    if not isfinite(value):
        return "?" if isnan(value) else "∞" if value > 0 else "−∞"
    if value == 0:
        return "0"
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    if -9 <= int(exponent) < 13:
        text = f"{value:,.{max(digits - 1 - int(exponent), 0)}f}"
    else:
        text = f"{mantissa}×{power_of_ten(int(exponent))}"
    return text.replace("-", "−")


def power_of_ten(exponent: int) -> str:
    """Ten with a raised exponent.

    >>> power_of_ten(-3)
    '10⁻³'
    """
    return "10" + str(exponent).translate(_SUPERSCRIPTS)


def round_number(value: float) -> str:
    """A tick label for a logarithmic axis.

    >>> round_number(0.01), round_number(1000), round_number(1e6), round_number(3e-5)
    ('0.01', '1,000', '10⁶', '3×10⁻⁵')
    """
    exponent = floor(log10(value) + 1e-9)
    if -3 <= exponent <= 3:
        return f"{value:,g}"
    mantissa = f"{value / 10.0**exponent:.3g}"
    return ("" if mantissa == "1" else f"{mantissa}×") + power_of_ten(exponent)


def one_in(probability: float) -> str:
    """A probability as odds that are easy to picture.

    >>> one_in(4 / 2598960), one_in(0.4226)
    ('1 in 649,740', '1 in 2.37')
    """
    return f"1 in {decimal(1 / probability, 3)}" if probability > 0 else "never"
