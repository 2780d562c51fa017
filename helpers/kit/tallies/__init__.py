"""Checking the tallies from someone else's card program. Both card lessons use it.

reading turns what the program printed into tallies: scanning finds its rows, and columns picks
the results out of them. dealing and mistakes work out what a faulty program would print. judging
compares the two, and plots shows the verdict.
"""
