"""Moveable movies: one function draws any frame inside any rectangle.

Start with rules.py: mapping a point to a rectangle, and making it move. scenes/ holds the stories,
made of the shapes that shapes.py paints. _input.py checks what a movie is given.
"""

from helpers.movie import rules
from helpers.movie.rules import FRAMES
from helpers.movie.scenes import draw_cinema, draw_frame, draw_galton
from helpers.movie.shapes import box, disc, line, paint, polygon, words
from helpers.movie.simulation import simulate

__all__ = [
    "FRAMES",
    "box",
    "disc",
    "draw_cinema",
    "draw_frame",
    "draw_galton",
    "line",
    "paint",
    "polygon",
    "rules",
    "simulate",
    "words",
]
