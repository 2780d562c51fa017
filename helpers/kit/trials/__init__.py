"""A plain function as an experiment. Start with simulation.py.

The function runs on a copy:   originals, snapshot, private_copy
It is tried out, then called:  rehearsal, caller
What it gives is added up:     results, totals, distribution, kinds, known
Or its paths are counted:      tree, choices, uniform
"""
