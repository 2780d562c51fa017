"""Making what a notebook points to part of its page, so that the page is one file."""

import base64
import mimetypes
import os
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup, Tag

MOST_FILE_BYTES = 10_000_000


class Links:
    """Mends the HTML of a notebook in the folder home, whose page goes to the folder site.

    pages names the page of each notebook in this export. What cannot be mended is told in notes.
    """

    def __init__(self, home: Path, site: Path, pages: Mapping[Path, str]) -> None:
        self._home, self._site = home, site
        self._pages = {path.resolve(): name for path, name in pages.items()}
        self.notes: list[str] = []

    def mend(self, soup: BeautifulSoup, attachments: Mapping[str, Mapping[str, str]]) -> None:
        """Embed pictures and linked files, and point links to notebooks at their pages."""
        for link in soup.select("a[href]"):
            self._link(link, str(link["href"]))
        for tag in soup.select("[src]"):
            source = str(tag["src"])
            if attached := attachments.get(unquote(source).removeprefix("attachment:")):
                kind, content = next(iter(attached.items()))
                tag["src"] = f"data:{kind};base64,{content}"
            elif _is_remote(source) and not source.startswith(("data:", "attachment:")):
                self.notes.append(f"{source} needs the network, so the page only links to it.")
                link = soup.new_tag("a", href=source)
                link.string = str(tag.get("alt") or source)
                tag.replace_with(link)
            elif not source.startswith("data:"):
                if embedded := self._embedded(self._home / unquote(source), source):
                    tag["src"] = embedded
                else:
                    tag.replace_with(f"[{tag.get('alt') or source}]")

    def _link(self, link: Tag, target: str) -> None:
        address, mark, section = target.partition("#")
        if not address or _is_remote(address):
            return
        path = Path(os.path.realpath(self._home / unquote(address)))
        if path.suffix == ".ipynb":
            name = self._pages.get(path, path.stem)
            if path in self._pages or (self._site / f"{name}.html").exists():
                link["href"] = f"{quote(name)}.html{mark}{section}"
                return
            self.notes.append(f"{address} has no page here, so its link is left out.")
        elif path.suffix == ".html" and (self._site / unquote(address)).exists():
            return
        elif embedded := self._embedded(path, address):
            link["href"], link["download"] = embedded, path.name
            return
        link.unwrap()

    def _embedded(self, path: Path, written: str) -> str | None:
        try:
            if path.is_file() and path.stat().st_size <= MOST_FILE_BYTES:
                kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
                return f"data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}"
            fault = "is too large" if path.is_file() else "is not a file that is there"
        except OSError as error:
            fault = f"cannot be read ({error.strerror})"
        self.notes.append(f"{written} {fault}, so it is left out of the page.")
        return None


def _is_remote(address: str) -> bool:
    """Whether an address has a scheme or a host. A drive's letter is neither."""
    scheme, colon, _ = address.partition(":")
    return address.startswith("//") or (bool(colon) and scheme.isalpha() and len(scheme) > 1)
