"""Where the data and the original notebooks are, and the topics in the order of their lessons."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries both folders inside the package; a checkout keeps them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent

DATA = _ROOT / "data"
NOTEBOOKS = _ROOT / "notebooks"


TOPICS = ("poker", "three_card", "integration", "bagels", "boggle", "movie")
