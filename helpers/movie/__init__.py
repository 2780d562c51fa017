"""Moveable movies: one function draws any frame inside any rectangle."""

from helpers.movie.movies import draw_cinema, draw_frame, draw_galton
from helpers.movie.painter import paint
from helpers.movie.shapes import box, disc, line, polygon, words
from helpers.movie.simulation import simulate
from helpers.movie.timing import FRAMES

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
    "simulate",
    "words",
]
