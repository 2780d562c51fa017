"""Judging a student's function. Start with exercise.py."""
