"""Tables for a notebook of your own: see tables.py."""
