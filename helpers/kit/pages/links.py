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

    pages names the page of each notebook in this export. Files are read from copy, if the notebook
    ran there. What was embedded, and what cannot be mended, is told in notes.
    """

    def __init__(
        self, home: Path, site: Path, pages: Mapping[Path, str], copy: Path | None = None
    ) -> None:
        self._home, self._site, self._copy = home.resolve(), site, copy or home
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
                if embedded := self._embedded(source):
                    tag["src"] = embedded
                else:
                    tag.replace_with(f"[{tag.get('alt') or source}]")

    def _link(self, link: Tag, target: str) -> None:
        address, mark, section = target.partition("#")
        if not address or _is_remote(address):
            return
        path = self._real(address)
        if path.suffix == ".ipynb":
            name = self._pages.get(path, path.stem)
            if path in self._pages or (self._site / f"{name}.html").exists():
                link["href"] = f"{quote(name)}.html{mark}{section}"
                return
            self.notes.append(f"{address} has no page here, so its link is left out.")
        elif path.suffix == ".html" and (self._site / unquote(address)).exists():
            return
        elif embedded := self._embedded(address):
            link["href"], link["download"] = embedded, path.name
            return
        link.unwrap()

    def _real(self, written: str) -> Path:
        """Where an address leads, through any links, so that none is a way out of the folder."""
        return Path(os.path.realpath(self._home / unquote(written).replace("\0", "")))

    def _embedded(self, written: str) -> str | None:
        try:
            name = self._real(written).relative_to(self._home)
            if (path := self._copy / name).is_file() and path.stat().st_size <= MOST_FILE_BYTES:
                kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
                content = path.read_bytes()
                self.notes.append(f"Embedded {name.as_posix()} ({len(content):,} bytes).")
                return f"data:{kind};base64,{base64.b64encode(content).decode()}"
            fault = "is too large" if path.is_file() else "is not a file that is there"
        except ValueError:
            fault = "is outside the notebook's folder"
        except OSError as error:
            fault = f"cannot be read ({error.strerror})"
        self.notes.append(f"{written} {fault}, so it is left out of the page.")
        return None


def _is_remote(address: str) -> bool:
    """Whether an address has a scheme or a host. A drive's letter is neither."""
    scheme, colon, _ = address.partition(":")
    return address.startswith("//") or (bool(colon) and scheme.isalpha() and len(scheme) > 1)
