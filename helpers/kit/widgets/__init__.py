"""Panels: their controls, their long work, and the code that runs in the browser."""
