"""Build data/boggle/words.txt from SCOWL, leaving out slurs and obscenities.

The steps and sources are in data/boggle/README.md.
"""

import argparse
import hashlib
import json
import re
import tarfile
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "data" / "boggle"
SIZES = (10, 20, 35, 40, 50, 55, 60, 70)


def scowl_words(folder: Path) -> dict[str, int]:
    """Each lower-case word of three letters or more, with the smallest size that holds it."""
    sizes: dict[str, int] = {}
    for size in SIZES:
        for spelling in ("english", "american"):
            text = (folder / f"{spelling}-words.{size}").read_text(encoding="utf-8")
            for word in re.findall(r"^[a-z]{3,}$", text, re.MULTILINE):
                sizes.setdefault(word, size)
    return sizes


def flagged(cuss: Path, naughty_words: Path) -> set[str]:
    """The words that cuss rates as likely profanity, and all of naughty-words' English list."""
    likely = re.findall(r"^  '?([a-z]+)'?: 2\b", _member(cuss, "index.js"), re.MULTILINE)
    return {*likely, *json.loads(_member(naughty_words, "en.json"))}


def inflections(word: str) -> set[str]:
    """A word with every regular ending. Most of the results are not words, which does no harm."""
    stems = {word, word + word[-1], word.removesuffix("e"), re.sub("y$", "i", word)}
    endings = ("es", "ed", "ing", "ings", "er", "ers", "est", "y", "ies", "ier", "iest", "ish")
    forms = {stem + ending for stem in stems for ending in endings}
    return forms | {word, word + "s", word + "ly", word + "ness", re.sub("y$", "iness", word)}


def fingerprint(word: str) -> str:
    """A word in a form that nobody reads by accident."""
    return hashlib.sha256(word.encode()).hexdigest()[:16]


def dropped(words: set[str], flags: set[str], extra: set[str], innocent: set[str]) -> set[str]:
    """The words that are flagged or fingerprinted, and their inflections, unless innocent."""
    roots = (flags | {word for word in words if fingerprint(word) in extra}) - innocent
    return {form for root in roots for form in inflections(root) if form in words} - innocent


def _member(package: Path, name: str) -> str:
    with tarfile.open(package) as archive:
        file = archive.extractfile(f"package/{name}")
        if file is None:
            raise SystemExit(f"{name} in {package} is not a file.")
        return file.read().decode()


def _entries(name: str) -> set[str]:
    return set((FOLDER / name).read_text(encoding="utf-8").split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cuss", type=Path, help="the .tgz file from npm pack cuss@2.2.0")
    parser.add_argument("naughty_words", type=Path, help="that from npm pack naughty-words@1.2.0")
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    options = parser.parse_args()

    sizes = scowl_words(options.scowl)
    flags = flagged(options.cuss, options.naughty_words)
    unfit = dropped(set(sizes), flags, _entries("also_dropped.txt"), _entries("innocent.txt"))
    lines = [f"{word}\t{sizes[word]}\n" for word in sorted(sizes.keys() - unfit)]
    (FOLDER / "words.txt").write_text("".join(lines), encoding="utf-8", newline="\n")
    print(f"Kept {len(lines):,} words and dropped {len(unfit):,}.")


if __name__ == "__main__":
    main()
