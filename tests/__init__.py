"""A real package, since IPython 7 puts another called tests on the path."""
