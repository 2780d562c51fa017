"""What the movies show. A scene is a function from a frame number to a list of shapes.

These scenes are laid out on a sheet 16 wide and 9 high, and keep every shape on it.
"""

WIDTH, HEIGHT = SHEET = (16, 9)
