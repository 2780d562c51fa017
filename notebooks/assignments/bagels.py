"""Assignment 4: Bagels.

Write a program that plays Bagels in both roles: first it keeps a secret, and then it finds yours.

A secret is text of three different digits, and may start with 0. A guess is any three digits. Its
reply has a P for each shared digit in the wrong place, and then an F for each in the right place.
If no digit is shared, the reply is B. Each digit of the secret answers at most once.

Replace each ... with your code, from the top down, and add any functions that help.

    python bagels.py                   runs your program
    workbook check bagels bagels.py    says which milestones are done, and what is wrong
"""

DIGITS = "0123456789"


def make_secret():
    """Milestone 1. Return a random secret, such as "037". All 720 are equally likely."""
    ...


def respond(secret, guess):
    """Milestone 2. Return the reply to a guess.

    With the secret "395", "246" gets "B", "309" gets "PF" and "333" gets "F".
    """
    ...


def play_responder(secret):
    """Milestone 3. Let the user guess this secret, and return how many guesses it took.

    Read each guess with input() and print its reply, until the guess is right. If a line is not
    three digits, ask again and do not count it. Do not print the secret before it is found.
    """
    ...


def narrow(secrets, guess, reply):
    """Milestone 4. Return a list of the secrets that would give this reply. It may be empty.

    narrow(["395", "908", "246"], "309", "PF") is ["395", "908"].
    """
    ...


def play_guesser():
    """Milestone 5. Find the user's secret within 20 guesses, and return it.

    Print a guess, then read its reply, such as PF, with input(). The guess must be the last
    three-digit number that you print before you ask. Any secret that still fits is a good enough
    guess. If the user makes a mistake, so that no secret fits, return None.
    """
    ...


def main():
    print("I am thinking of a secret.")
    guesses = play_responder(make_secret())
    print("Guesses taken:", guesses)

    print("Now think of a secret of your own.")
    secret = play_guesser()
    if secret is None:
        print("No secret fits your replies.")
    else:
        print("Your secret is", secret)


if __name__ == "__main__":
    main()
