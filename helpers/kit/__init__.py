"""The machinery behind the lessons. No reader of a lesson needs it, and it knows no topic."""
