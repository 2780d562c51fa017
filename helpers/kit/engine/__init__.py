"""Experiments, random streams, sampling, runs and intervals. Nothing here knows a lesson."""
