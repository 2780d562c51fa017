from itertools import pairwise, permutations
from math import dist, prod

import pytest

from helpers.boggle.exercises import EXERCISES, check, solution


def touching(path):
    return all(dist(a, b) < 2 for a, b in pairwise(path))


def grown(word, tiles, allowed=lambda cell, path: cell not in path, keep=None):
    """Lengthen all the matching paths together, or only the first few."""
    paths = [[]]
    while paths:
        spelt = ["".join(tiles[cell] for cell in path) for path in paths]
        if word in spelt:
            return True
        paths = [
            [*path, cell]
            for path, letters in zip(paths, spelt, strict=True)
            for cell, tile in tiles.items()
            if word.startswith(letters + tile) and allowed(cell, path) and touching([*path, cell])
        ][:keep]
    return False


def leaves(node):
    return 1 if "$" in node else sum(map(leaves, node.values()))


@pytest.mark.parametrize("name", EXERCISES.exercises)
def test_the_solution_passes_when_pasted_into_the_notebook(name):
    notebook = {}
    exec(solution(name).plain, notebook)
    assert check(notebook[name])


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("word_score", lambda word: [0, 0, 0, 1, 1, 2, 3, 5, 11][min(len(word), 8)]),
        ("is_legal", lambda path: touching(path) and all(a != b for a, b in permutations(path, 2))),
        ("chance_of_letter", lambda x, dice: 1 - prod((6 - die.count(x)) / 6 for die in dice)),
        ("count_words", lambda node: str(node).count("$")),
        ("can_spell", grown),
    ],
)
def test_other_correct_answers_pass(name, answer):
    verdict = check(answer, name)
    assert verdict, verdict


@pytest.mark.parametrize(
    ("name", "answer", "cause"),
    [
        (
            "word_score",
            lambda word: {3: 1, 4: 1, 5: 2, 6: 3, 7: 5}.get(len(word), 11),
            "falls through",
        ),
        (
            "word_score",
            lambda word: {3: 1, 4: 1, 5: 2, 6: 3, 7: 5, 8: 11}.get(len(word), 0),
            "not a longer",
        ),
        ("is_legal", lambda path: touching(path) and path[-1] not in path[:-1], "last cell is a"),
        ("is_legal", touching, "appears twice"),
        ("is_legal", lambda path: all(0 < dist(a, b) < 2 for a, b in pairwise(path)), "come back"),
        ("is_legal", lambda path: len(set(path)) == len(path), "touches"),
        ("chance_of_letter", lambda x, dice: sum(die.count(x) / 6 for die in dice), "adds"),
        ("chance_of_letter", lambda x, dice: 1 - prod(1 - (x in die) / 6 for die in dice), "once"),
        ("count_words", len, "no deeper"),
        ("count_words", leaves, "longer one"),
        (
            "can_spell",
            lambda word, tiles: grown(word, tiles, allowed=lambda cell, path: True),
            "twice",
        ),
        ("can_spell", lambda word, tiles: grown(word, tiles, keep=1), "never goes back"),
        (
            "can_spell",
            lambda word, tiles: grown(word, {c: t[0] for c, t in tiles.items()}),
            "Qu tile",
        ),
    ],
)
def test_typical_wrong_answers_have_their_causes_named(name, answer, cause):
    verdict = check(answer, name)
    assert verdict.status == "wrong"
    assert cause in (verdict.cause or ""), verdict


def test_a_tile_must_begin_what_is_left_of_the_word():
    notebook = {}
    exec(solution("can_spell").plain.replace("rest.startswith(tile)", "tile in rest[:2]"), notebook)
    assert check(notebook["can_spell"]).status == "wrong"


@pytest.mark.parametrize("name", [*EXERCISES.exercises, "cells_around", "prefixes_of"])
@pytest.mark.exhaustive
def test_the_cases_tell_every_misconception_from_the_others(name):
    for sentence, wrong in EXERCISES.by_name[name].judge.misconceptions.items():
        assert check(wrong, name).cause == sentence
