"""Checks on what people type or save. A refusal names the cause and shows a good example."""

import numbers
import re
from collections.abc import Collection, Sequence
from decimal import Decimal, InvalidOperation
from math import inf
from typing import SupportsFloat, TypeAlias

import numpy as np
from charset_normalizer import CharsetMatch, from_bytes

Number: TypeAlias = SupportsFloat | str
"""A number, or text that spells one."""

MAX_SAMPLE_SIZE = 10**12
MAX_SEED = 2**128 - 1

_GROUPED_DIGITS = re.compile(r"\d{1,3}(?:[,\s]\d{3})+")
_DOTTED_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_POWER_OF_TEN = re.compile(r"10\s*(?:\^|\*\*)\s*(\d{1,3})")
_USUAL = ("ascii", "utf_8", "cp1252", "utf_16", "utf_32")
_UNMARKED = ("utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be")


class InputError(ValueError):
    """Input that the workbook cannot use. The message is written for the person who typed it."""


def quoted(value: object) -> str:
    """Show a value in a message, cut short if it is long.

    >>> quoted("x" * 100)[-4:]
    'xxx…'
    """
    if isinstance(value, int) and abs(value) > 10**60:
        return "a number of more than 60 digits"
    text = repr(value.item() if isinstance(value, np.generic) else value)
    text = text.replace("\\\\", "\\")  # Python doubles a backslash, but it was typed once.
    return text if len(text) <= 60 else text[:59] + "…"


def whole_number(value: object, name: str, low: int, high: int) -> int:
    """Read a whole number from low to high, given as a number or as text.

    >>> whole_number("1,200", "The bankroll", 1, 5000)
    1200
    """
    if type(value) is int and low <= value <= high:  # Quick, since every chunk's seed comes here.
        return value
    number = _as_decimal(value)
    if (
        number is None
        or not number.is_finite()
        or not low <= number <= high
        or number != int(number)
    ):
        raise InputError(
            f"{name} must be a whole number from {low:,} to {high:,}, not {quoted(value)}."
        )
    return int(number)


def sample_size(value: object, most: int = MAX_SAMPLE_SIZE) -> int:
    """Read a number of trials.

    >>> sample_size(1e6), sample_size("1,000,000"), sample_size("10^6")
    (1000000, 1000000, 1000000)
    """
    try:
        return whole_number(value, "The sample size", 1, most)
    except InputError as error:
        raise InputError(f"{error} Try {min(most, 1000)}.") from None


def seed_number(value: object) -> int:
    """Read a seed.

    >>> seed_number("42")
    42
    """
    try:
        return whole_number(value, "The seed", 0, MAX_SEED)
    except InputError:
        raise InputError(
            f"The seed must be a whole number from 0 to 2^128 − 1, not {quoted(value)}. Try 42."
        ) from None


def one_of(value: object, name: str, options: Collection[str]) -> str:
    """Read one of a few named options.

    >>> one_of(" Classic", "dice", ["new", "classic"])
    'classic'
    """
    for option in options:
        if isinstance(value, str) and value.strip().casefold() == option.casefold():
            return option
    listed = ", ".join(repr(option) for option in options)
    raise InputError(f"{name} must be one of {listed}, not {quoted(value)}.")


def switch(value: object, name: str) -> bool:
    """Read True or False. Text is refused, since Python counts "False" as true.

    >>> switch(1, "ace_low")
    True
    """
    if isinstance(value, numbers.Integral | np.bool_) and value in (0, 1):
        return bool(value)
    raise InputError(f"{name} must be True or False, not {quoted(value)}.")


def _as_decimal(value: object) -> Decimal | None:
    if isinstance(value, bool):
        return None
    if isinstance(value, numbers.Integral):
        return Decimal(int(value))
    if isinstance(value, numbers.Real):
        return Decimal(float(value))
    if not isinstance(value, str):
        return None
    text = value.strip()
    if _DOTTED_THOUSANDS.fullmatch(text):
        return None  # "1.000" is a thousand in some countries and one in others.
    if power := _POWER_OF_TEN.fullmatch(text):
        text = f"1e{power[1]}"
    elif _GROUPED_DIGITS.fullmatch(text):
        text = re.sub(r"\D", "", text)
    try:
        return Decimal(text)
    except InvalidOperation:
        return None


def decoded(content: bytes, name: str) -> str:
    """The text of the named file, without any byte-order mark.

    >>> decoded("café tea".encode("utf-16"), "words.txt")
    'café tea'
    """
    text = from_bytes(
        content, cp_isolation=[*_USUAL, *_UNMARKED], preemptive_behaviour=False
    ).best()
    if text is None:
        raise InputError(f"{name} is not plain text. Save it as plain text, in UTF-8.")
    return str(text)


def decoding(content: bytes, encodings: Sequence[str] = (*_USUAL, "latin_1")) -> CharsetMatch:
    """The likeliest text and its encoding, where a few wrong letters are better than a refusal.

    >>> str(decoding("n = 5  # 五张牌".encode("gbk")))[:8]
    'n = 5  #'
    """
    return from_bytes(content, cp_isolation=[*encodings], threshold=inf)[0]
