import pytest

from helpers import InputError, bagels
from helpers.bagels._input import Rules
from helpers.bagels.games import ComputerGuesses, PersonGuesses
from helpers.kit.engine.steps import finish


def keeping(secret):
    game = PersonGuesses(Rules(len(secret)))
    game.secret = secret
    return game


def test_a_seed_fixes_the_secret_and_without_one_it_varies():
    assert len({PersonGuesses(Rules(), 7).secret for _ in range(10)}) == 1
    assert len({PersonGuesses(Rules()).secret for _ in range(10)}) > 1


def test_a_refused_guess_costs_no_turn_and_a_finished_game_takes_no_more():
    game = keeping("395")
    with pytest.raises(InputError, match="3 digits"):
        game.guess("39")
    assert [game.guess(guess) for guess in ("333", " 3 9 5 ")] == ["F", "FFF"]
    assert (game.position.won, len(game.position.clues)) == (True, 2)
    with pytest.raises(InputError, match="game is over"):
        game.guess("012")


def test_following_the_optimal_guesses_is_rated_perfect():
    game = keeping("869")
    while not game.over:
        game.guess(bagels.next_guess(game.position.clues))
    ratings = finish(game.ratings())
    assert all(rating.is_best for rating in ratings)
    assert ratings[0].score == 3575 / 720


def test_a_repeated_guess_wastes_one_turn_and_a_lucky_one_gets_no_credit():
    game = keeping("014")
    for guess in ("012", "013", "013", "014"):
        game.guess(guess)
    *_, repeated, lucky = finish(game.ratings())
    assert repeated.score == pytest.approx(repeated.best_score + 1)
    assert (lucky.score, lucky.best_score) == (18 / 6, 16 / 6)
    assert lucky.best_guess not in bagels.candidates("012 FF, 013 FF")


def test_four_digits_are_rated_by_the_secrets_left():
    game = keeping("0123")
    game.guess("9999")
    (rating,) = finish(game.ratings())
    assert rating.score == (3024**2 + 2016**2) / 5040
    assert (rating.best_guess, rating.is_best) == ("0123", False)


def answered(*replies):
    game = ComputerGuesses(Rules())
    for reply in replies:
        finish(game.think("first"))
        game.answer(reply)
    return game


def test_a_wrong_reply_is_found_and_can_be_taken_back_alone():
    game = answered("B", "B", "B")
    assert game.position.size == 0
    assert game.corrections("967") == {("678", "B"): "PP"}
    (clue,) = game.corrections("395")
    game.undo(clue)
    assert game.position.clues == (("012", "B"), ("678", "B"))
    assert "395" in game.position.candidates


def test_a_win_that_contradicts_an_earlier_reply_is_no_win():
    game = answered("FF")
    assert finish(game.think("optimal")) == "034"
    game.answer("FFF")
    assert (game.position.won, game.position.size) == (False, 0)


def test_a_random_guess_stays_until_it_is_answered():
    game = ComputerGuesses(Rules())
    assert len({finish(game.think("random")) for _ in range(5)}) == 1


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (lambda game: game.undo(), "no reply to undo"),
        (lambda game: game.answer("B"), "no guess to answer"),
        (lambda game: game.corrections("339"), "repeats a digit"),
    ],
)
def test_moves_out_of_turn_are_refused(act, cause):
    with pytest.raises(InputError, match=cause):
        act(answered())
