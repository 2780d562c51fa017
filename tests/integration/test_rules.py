"""Given the same random numbers, the fast methods agree with the plain rules."""

import math
import random

import numpy as np
import pytest
import scipy.integrate

from helpers.integration import integrate, rules, throw
from helpers.kit.engine.randomness import Stream

N = 800


def test_darts_give_the_area_that_the_rules_give(monkeypatch):
    places = iter(np.column_stack(throw((1, 5), (-1, 2), n=N, seed=3)).ravel())
    monkeypatch.setattr(random, "uniform", lambda low, high: next(places))
    plain = rules.hit_or_miss(math.sin, rules.Rectangle(1, 5, -1, 2), N)
    assert integrate("sin x", (1, 5), (-1, 2), n=N, seed=3).estimate == pytest.approx(plain)


def test_the_mean_value_is_that_of_the_rules(monkeypatch):
    shares = iter(Stream(3, 0).uniform(N))
    monkeypatch.setattr(random, "uniform", lambda low, high: low + (high - low) * next(shares))
    run = integrate("sin x", (1, 5), n=N, seed=3, method="mean-value")
    assert run.estimate == pytest.approx(rules.mean_value(math.sin, 1, 5, N), rel=1e-12)


def test_a_stratified_run_is_the_mean_of_eight_by_the_rules(monkeypatch):
    monkeypatch.setattr(random, "random", iter(Stream(3, 0).uniform(N // 8, 8).T.ravel()).__next__)
    plain = [rules.stratified(math.sin, 1, 5, N // 8) for _ in range(8)]
    run = integrate("sin x", (1, 5), n=N, seed=3, method="stratified")
    assert run.estimate == pytest.approx(np.mean(plain), rel=1e-12)


def test_the_grid_rules_agree_with_scipy():
    xs = np.linspace(0, 3, 11)
    heights = (np.exp(xs) * np.sin(xs)).tolist()
    assert rules.trapezoid(heights, 3) == pytest.approx(scipy.integrate.trapezoid(heights, x=xs))
    assert rules.simpson(heights, 3) == pytest.approx(scipy.integrate.simpson(heights, x=xs))
