"""Assignment 3: Monte Carlo integration.

Let the user choose a curve from a menu, a rectangle, and a number of points. Throw that many
darts at the rectangle. Print four figures: the number of points, the number below the curve, the
area of the rectangle, and the estimate of the area under the curve. Then draw the picture.

In the rectangle, x runs from left to right, and y from floor to ceiling. Any of the four may be
negative. Area under the x axis counts as negative.

Replace each ... with your code, from the top down, and add any functions that help.

    python integration.py                        runs your program
    workbook check integration integration.py    says which milestones are done, and what is wrong
"""

import math
import random

import matplotlib.pyplot as plt


def parabola(x):
    return x**2


def quarter_circle(x):
    return math.sqrt(max(4 - x**2, 0))


def wave(x):
    return math.sin(x)


MENU = {"Parabola": parabola, "Quarter circle": quarter_circle, "Wave": wave}
MOST_DRAWN = 2000  # More darts than this would hide each other.


def is_below(f, x, y):
    """Milestone 1. Return whether the dart (x, y) is below the curve f. On it is not below it."""
    ...


def count_below(f, left, right, floor, ceiling, points):
    """Milestone 2. Throw this many new random darts. Return how many land below the curve."""
    ...


def report(below, points, left, right, floor, ceiling):
    """Milestone 3. Print the four figures, each with a label.

    Give the two areas to two decimal places or more. The floor need not be at 0.
    """
    ...


def choose_curve(menu):
    """Milestone 4. Print the names in a menu such as MENU, numbered from 1, and ask for a number.

    Return the function that was chosen. Ask again until the answer is a number on the menu.
    """
    ...


def ask_numbers():
    """Milestone 5. Ask for left, right, floor, ceiling and points, one at a time. Return all five.

    right must be more than left, ceiling more than floor, and points an int that is at least 1.
    While an answer breaks its rule, or is not a number, ask for that one answer again.
    """
    ...


def draw(f, left, right, floor, ceiling, points):
    """Milestone 6. Throw this many darts, and draw them with plt, along with the curve.

    Give the darts below the curve a different colour or shape from the others.
    """
    ...


def main():
    random.seed(1)  # Another seed throws other darts.
    # What follows each "or" stands in until you have written that milestone.
    f = choose_curve(MENU) or parabola
    left, right, floor, ceiling, points = ask_numbers() or (0, 2, 0, 4, 10_000)
    below = count_below(f, left, right, floor, ceiling, points)
    report(below, points, left, right, floor, ceiling)
    draw(f, left, right, floor, ceiling, min(points, MOST_DRAWN))
    plt.show()


if __name__ == "__main__":
    main()
