import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import InputError
from helpers.kit.inputs import decoding, sample_size, seed_number, switch


@pytest.mark.parametrize(
    "million",
    [
        *[
            1e6,
            1_000_000,
            np.int64(10**6),
            np.float32(1e6),
            "1e6",
            "1E+6",
            "1_000_000",
            "1,000,000",
        ],
        *[" 1 000 000 ", "1\u202f000\u202f000", "10^6", "10**6", "1000000.0"],
    ],
)
def test_ways_to_write_a_million(million):
    assert sample_size(million) == 10**6
    assert type(sample_size(million)) is int


@pytest.mark.parametrize(
    "size",
    [
        *[0, -5, 2.5, float("nan"), float("inf"), 1e30, True, None, [10], 3j],
        *["", "0", "2.5", "nan", "sNaN", "1e30", "1e999999999", "1,00", "1,5", "many", "1.000.000"],
    ],
)
def test_a_bad_sample_size_is_refused_with_the_range(size):
    with pytest.raises(InputError, match="from 1 to 1,000,000,000,000"):
        sample_size(size)


@pytest.mark.parametrize("text", ["1.000", "10.000", "250.000"])
def test_a_dot_that_may_group_thousands_is_not_guessed_at(text):
    with pytest.raises(InputError, match="whole number"):
        sample_size(text)


def test_an_enormous_number_is_refused_without_being_printed():
    with pytest.raises(InputError, match="more than 60 digits"):
        sample_size(10**5000)


@given(st.text() | st.floats() | st.integers())
def test_anything_gives_a_size_or_a_refusal(value):
    try:
        assert 1 <= sample_size(value) <= 10**12
    except InputError as error:
        assert "Try 1000" in str(error)


@pytest.mark.parametrize("seed", [-1, 1.5, None, "lucky", 2**128])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(InputError, match="The seed must"):
        seed_number(seed)


@given(st.binary(max_size=30))
def test_code_is_read_whatever_bytes_its_comments_hold(comment):
    assert str(decoding(b"n = 5  # " + comment)).startswith("n = 5  # ")


def test_the_text_false_is_not_taken_as_true():
    with pytest.raises(InputError, match="ace_low must be True or False"):
        switch("False", "ace_low")
