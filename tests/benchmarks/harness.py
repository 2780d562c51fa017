"""Measuring beside a peer in one run. In each bench_TOPIC.py, measure() yields Results."""

import subprocess
import sys
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Result:
    """A ratio or other figure, with the target that it should reach or stay under."""

    name: str
    value: float
    detail: str = ""
    at_least: float | None = None
    at_most: float | None = None

    @property
    def met(self):
        too_low = self.at_least is not None and self.value < self.at_least
        too_high = self.at_most is not None and self.value > self.at_most
        return not (too_low or too_high)

    def __str__(self):
        bounds = [(">=", self.at_least), ("<=", self.at_most)]
        target = " ".join(f"{sign} {bound:g}" for sign, bound in bounds if bound is not None)
        mark = "" if not target else "met" if self.met else "MISSED"
        return f"{self.name:<56} {self.value:>9.3g}  {target:<8} {mark:<6} {self.detail}"


def best_times(*jobs, rounds=5, clock=time.process_time):
    """The least CPU time of each job. They take turns, so a busy spell slows them all alike."""
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for i, job in enumerate(jobs):
            start = clock()
            job()
            best[i] = min(best[i], clock() - start)
    return best


def in_fresh_process(code):
    """Run code in a new Python, and return the number that it prints last."""
    done = subprocess.run([sys.executable, "-c", code], check=True, stdout=subprocess.PIPE)
    return float(done.stdout.split()[-1])


def peak_mib(code):
    """The peak memory of a new Python that runs the code. Linux only."""
    # Unlike ru_maxrss, VmHWM does not start from the size of the parent process.
    report = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    return in_fresh_process(f"{code}\n{report}") / 1024
