"""A finished movie assignment (model-written): a rocket takes off."""

from matplotlib.patches import Polygon

FRAMES = 144
ROCKET = [(0.45, 0), (0.5, 0.04), (0.55, 0), (0.53, 0.2), (0.5, 0.3), (0.47, 0.2)]


def to_window(u, v, left, bottom, right, top):
    return left + u * (right - left), bottom + v * (top - bottom)


def draw_polygon(window, corners, colour, left, bottom, right, top):
    points = [to_window(u, v, left, bottom, right, top) for u, v in corners]
    window.add_patch(Polygon(points, facecolor=colour))


def draw_scenery(window, *edges):
    draw_polygon(window, [(0, 0), (1, 0), (1, 1), (0, 1)], "midnightblue", *edges)
    draw_polygon(window, [(0, 0), (1, 0), (1, 0.25), (0.5, 0.1), (0, 0.2)], "seagreen", *edges)


def progress(n, start, end):
    return min(max((n - start) / (end - start), 0), 1)


def draw_frame(window, n, *edges):
    draw_scenery(window, *edges)
    height = 0.1 + 0.6 * progress(n % FRAMES, 20, 120) ** 2
    draw_polygon(window, [(u, v + height) for u, v in ROCKET], "ivory", *edges)


def grid_cell(n, rows, columns, *edges):
    row, column = divmod(n, columns)
    left, top = to_window(column / columns, 1 - row / rows, *edges)
    right, bottom = to_window((column + 1) / columns, 1 - (row + 1) / rows, *edges)
    return left, bottom, right, top
