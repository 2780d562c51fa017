"""Monte Carlo integration: the area under a curve, from darts and the methods that beat them.

Start with rules.py, which has the methods in plain Python. Then simulation.py has integrate(), and
studies.py and ball.py set one method against another. No lesson needs you to read the rest: _fast
has the methods in NumPy, _input and _formula read what is typed, and _curves looks a curve over.
"""

from helpers.integration import rules
from helpers.integration.simulation import CurveWarning, integrate, suggest_y, throw

__all__ = ["CurveWarning", "integrate", "rules", "suggest_y", "throw"]
