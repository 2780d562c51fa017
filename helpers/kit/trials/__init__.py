"""A plain function as an experiment: simulate() and what it stands on."""
