"""A finished program for the integration assignment. It is model-written."""

import math
import random

import matplotlib.pyplot as plt

MENU = {"Parabola": lambda x: x**2, "Wave": math.sin}


def is_below(f, x, y):
    return y < f(x)


def throw(left, right, floor, ceiling, points):
    for _ in range(points):
        yield random.uniform(left, right), random.uniform(floor, ceiling)


def count_below(f, left, right, floor, ceiling, points):
    return sum(is_below(f, x, y) for x, y in throw(left, right, floor, ceiling, points))


def report(below, points, left, right, floor, ceiling):
    box_area = (right - left) * (ceiling - floor)
    print(f"Points: {points:,}")
    print(f"Below the curve: {below:,}")
    print(f"Area of the rectangle: {box_area:.4f}")
    print(f"Area under the curve: {below / points * box_area + floor * (right - left):.4f}")


def ask(question, kind=float, above=-math.inf, most=math.inf):
    while True:
        try:
            if above < (answer := kind(input(question))) <= most:
                return answer
        except ValueError:
            pass
        print("That will not do.")


def choose_curve(menu):
    for number, name in enumerate(menu, start=1):
        print(number, name)
    return list(menu.values())[ask("Which curve? ", int, 0, len(menu)) - 1]


def ask_numbers():
    left = ask("Left? ")
    right = ask("Right? ", above=left)
    floor = ask("Floor? ")
    ceiling = ask("Ceiling? ", above=floor)
    return left, right, floor, ceiling, ask("Points? ", int, above=0)


def draw(f, left, right, floor, ceiling, points):
    darts = list(throw(left, right, floor, ceiling, points))
    for side, style in [(True, "bo"), (False, "rx")]:
        chosen = [(x, y) for x, y in darts if is_below(f, x, y) == side]
        plt.plot([x for x, _ in chosen], [y for _, y in chosen], style)
    xs = [left + (right - left) * i / 100 for i in range(101)]
    plt.plot(xs, [f(x) for x in xs], "k")


def main():
    f = choose_curve(MENU)
    *box, points = ask_numbers()
    report(count_below(f, *box, points), points, *box)
    draw(f, *box, min(points, 2000))
    plt.show()


if __name__ == "__main__":
    main()
