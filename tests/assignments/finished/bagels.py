"""A finished program for the Bagels assignment."""

import random
from itertools import permutations

DIGITS = "0123456789"


def make_secret():
    return "".join(random.sample(DIGITS, 3))


def respond(secret, guess):
    fermis = sum(secret[place] == guess[place] for place in range(3))
    shared = len(set(secret) & set(guess))
    return "P" * (shared - fermis) + "F" * fermis or "B"


def play_responder(secret):
    guess, guesses = None, 0
    while guess != secret:
        guess = input("Your guess: ").strip()
        if len(guess) == 3 and guess.isdigit():
            guesses += 1
            print(respond(secret, guess))
        else:
            print("A guess is three digits.")
    return guesses


def narrow(secrets, guess, reply):
    return [secret for secret in secrets if respond(secret, guess) == reply]


def play_guesser():
    secrets = ["".join(digits) for digits in permutations(DIGITS, 3)]
    while secrets:
        guess = random.choice(secrets)
        reply = input(f"I guess {guess}. Your reply: ").strip().upper()
        if reply == "FFF":
            return guess
        secrets = narrow(secrets, guess, reply)
    return None


def main():
    print("I am thinking of a secret.")
    print("Guesses taken:", play_responder(make_secret()))
    print("Now think of a secret of your own.")
    secret = play_guesser()
    print("No secret fits your replies." if secret is None else f"Your secret is {secret}")


if __name__ == "__main__":
    main()
