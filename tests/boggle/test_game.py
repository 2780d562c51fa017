import pytest

from helpers import InputError, boggle
from helpers.boggle.game import WordHunt


@pytest.fixture
def game():
    return WordHunt(boggle.read_board("qit / xes / bar"), boggle.standard_words())


@pytest.mark.parametrize(
    ("word", "reason", "spelt"),
    [
        (" Quiet ", "QUIET scores 2 points.", "quiet"),
        ("it", "IT is too short: a word needs 3 letters.", ""),
        ("xeb", "XEB is on the board, but not in the word list.", "xeb"),
        ("ten", "There is no N tile on the board.", "te"),
        ("rut", "There is no U tile on the board.", "r"),
        ("bat", "After BA, no T touches the last tile.", "ba"),
        ("test", "TEST would use a tile twice.", "tes"),
        ("qis", "Q comes only on the Qu tile, which is always both letters.", ""),
    ],
)
def test_each_ruling_gives_its_reason_and_path(game, word, reason, spelt):
    ruling = game.play(word)
    assert (ruling.reason, game.board.spell(ruling.path)) == (reason, spelt)
    assert game.found == (["quiet"] if "scores" in reason else [])


def test_the_game_accepts_exactly_what_the_solver_finds_and_only_once(game):
    for word in boggle.standard_words(35):
        game.play(word)
    assert game.found == boggle.solve(game.board, words=boggle.standard_words(35)).words
    assert game.play("quiet").reason == "You already have QUIET."
    assert game.score + game.missed.score == game.solution.score


def test_big_boggle_needs_four_letters():
    game = WordHunt(boggle.roll(seed=1, dice="big"), boggle.standard_words())
    assert "needs 4 letters" in game.play("tea").reason


@pytest.mark.parametrize("typed", ["two words", "t3a", "<b>", "café", "a" * 31, ""])
def test_what_is_not_a_word_is_refused(game, typed):
    with pytest.raises(InputError, match="Type one word"):
        game.play(typed)
