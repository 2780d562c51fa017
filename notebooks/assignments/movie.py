"""Assignment 6: a moveable movie.

Write a short movie of your own, as one function that draws any frame inside any rectangle. The
program saves it as a GIF, and as a grid of frames.

A rectangle is given by its edges: left, bottom, right, top. It may be wide, tall or tiny, and its
edges may be negative. Draw nothing outside it, and never open a window or change its limits. Plan
your pictures in the unit square, where u runs from 0 to 1 across, and v from 0 to 1 upwards.

Replace each ... with your code, from the top down, and add any functions that help.

    python movie.py                  runs your program
    workbook check movie movie.py    says which milestones are done, and what is wrong
"""

from matplotlib import pyplot as plt
from matplotlib.animation import FuncAnimation

FRAMES = 144


def to_window(u, v, left, bottom, right, top):
    """Milestone 1. Return the x and y where a point of the unit square lands in the rectangle.

    to_window(0.5, 0.5, 10, 2, 18, 6) is (14, 4).
    """
    ...


def draw_polygon(window, corners, colour, left, bottom, right, top):
    """Milestone 2. Fill a shape whose corners are a list of (u, v). Give it no edge.

    window.add_patch(plt.Polygon(points, facecolor=colour)) fills one whose points are (x, y).
    """
    ...


def draw_scenery(window, left, bottom, right, top):
    """Milestone 3. Fill the whole rectangle with what never moves, in two colours or more."""
    ...


def progress(n, start, end):
    """Milestone 4. Return how much is done, in frame n, of a steady move from frame start to end.

    That is 0 until the start, and 1 from the end onwards. progress(30, 20, 60) is 0.25.
    """
    ...


def draw_frame(window, n, left, bottom, right, top):
    """Milestone 5. Draw frame n of your movie: the scenery, and something that moves.

    n is 0 or more, and may be far past the last frame. The same n always gives the same picture.
    """
    ...


def grid_cell(n, rows, columns, left, bottom, right, top):
    """Milestone 6. Cut the rectangle into equal cells, and return the four edges of cell n.

    Cells are numbered from 0, along the top row first. grid_cell(1, 2, 2, 0, 0, 20, 10) is
    (10, 5, 20, 10).
    """
    ...


def open_window():
    """Return a window that is 16 wide and 9 high, and fills its figure."""
    window = plt.figure(figsize=(6.4, 3.6)).add_axes((0, 0, 1, 1), xlim=(0, 16), ylim=(0, 9))
    window.set_axis_off()
    return window


def save_movie(name):
    window = open_window()

    def show(n):
        for mark in [*window.patches, *window.collections, *window.lines, *window.texts]:
            mark.remove()
        draw_frame(window, n, 0, 0, 16, 9)

    FuncAnimation(window.figure, show, FRAMES, interval=80).save(name, writer="pillow")


def save_grid(name, gap=0.05):
    window = open_window()
    for i in range(16):
        edges = grid_cell(i, 4, 4, 0, 0, 16, 9)
        if edges is not None:  # It is None until milestone 6 is written.
            left, bottom, right, top = edges
            draw_frame(window, i * FRAMES // 16, left + gap, bottom + gap, right - gap, top - gap)
    window.figure.savefig(name, dpi=200)


def main():
    save_movie("my_movie.gif")
    save_grid("my_frames.png")
    print("Open my_movie.gif and my_frames.png to see your movie.")


if __name__ == "__main__":
    main()
