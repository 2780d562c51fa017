"""Pieces of model-written submissions, and ways to hand them in."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from helpers.kit.marking.confinement import Confinement
from helpers.kit.marking.students import Download
from helpers.kit.marking.worker import Supervisor
from helpers.poker.exercises import EXERCISES

ACE = "def has_ace(hand):\n    return any(card[0] == 'A' for card in hand)\n"
DECK = "def make_deck():\n    return [r + s for r in '23456789TJQKA' for s in 'cdhs']\n"


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zipped(files):
    with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def students_in(*paths):
    return Download("poker", EXERCISES.by_name, paths[0].parent).students(paths)


def marked(path, command=None):
    (student,) = students_in(path)
    return Supervisor("poker", Confinement([path]), command).mark(student)


def started(result):
    return {name: status for name, status in result.marks.items() if status != "not started"}
