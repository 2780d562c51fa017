"""Checking a student's work: exercises, milestones and the marking of a class."""
