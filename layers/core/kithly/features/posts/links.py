"""Finds links in text, and the addresses that are not links but must not be read as words.

linkify-it supplies the top-level domains, and says where a path ends. Its own search is not used:
it misses links that follow Japanese or an emoji, and bare hosts with a port.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import regex

# What no link holds: spaces, markup, emoji, controls of direction, and CJK punctuation, which has
# no space after it.
_RUN = regex.compile(
    r"[^\s<>\x22\p{Extended_Pictographic}\p{RI}\p{Bidi_Control}\u200b\uff5c"
    r"[\p{P}&&[\u3000-\u303f\uff01-\uff65]]]{4,}",
    regex.V1,
)
_LETTER = r"[\p{Latin}\p{Cyrillic}\p{Greek}0-9_]"
_ADDRESS = regex.compile(
    r"(?:(?P<web>(?i:https?)://(?:[\w.~%:+-]{1,100}@)?"
    r"(?:\[[0-9A-Fa-f:.]{2,45}\]|(?:[\w-]{1,63}+\.){0,10}(?:(?:-*[A-Za-z0-9])++|\w++)))"
    r"|(?P<app>(?<=[A-Za-z0-9])://)"
    rf"|(?<!{_LETTER}[.-]?|[#＃])(?P<host>(?:(?:-?-?{_LETTER}){{1,63}}+\.){{1,10}}"
    rf"(?P<top>(?:-?-?{_LETTER}){{1,63}}+))(?![@＠]|://))"
    r"(?P<port>:[0-9]{1,5})?(?P<path>/|[?#](?=[\w/!]))?"
)
# Many top-level domains are also words or file types, so with no other sign only these count,
# and those of countries.
_USUAL_TOPS = {"com", "org", "net", "edu", "gov", "info", "biz", "app", "dev", "xyz", "social"}
_FILE_TYPES = {"md", "py", "sh"}


class Address(NamedTuple):
    start: int
    end: int
    is_link: bool
    reach: int
    """Where it would end if all that follows it were part of it."""


def addresses(text: str) -> Iterator[Address]:
    for run in _RUN.finditer(text):
        position = run.start() if "." in run[0] or "://" in run[0] else run.end()
        while found := _ADDRESS.search(text, position, run.end()):
            position = found.end()
            has_more = bool(found["path"] or found["app"])
            is_link = bool(found["web"] or (found["host"] and _is_site(found)))
            if is_link and found["path"]:
                path = _path().match(text, found.start("path"), run.end())
                position = path.end() if path else position
            if is_link or has_more:
                is_handle = text[found.start() - 1 : found.start()] in ("@", "＠")
                reach = run.end() if has_more else position
                is_link = is_link and not (found["host"] and is_handle)
                yield Address(found.start(), position, is_link, reach)
            if found["app"]:
                break


def _is_site(found: regex.Match[str]) -> bool:
    host, top = found["host"], found["top"]
    if len(top) < 2 or not top[0].isalpha():
        return False
    if found["path"] or found["port"] or host[:4].lower() == "www.":
        return top.lower() in _tops() or top.startswith("xn--")
    if top != top.lower() and not host.isupper():  # A sentence with no space before it.
        return False
    top = top.lower()
    is_likely = top in _USUAL_TOPS or host.count(".") > 1 or len(top) == 2
    return is_likely and top not in _FILE_TYPES and top in _tops()


@cache
def _tops() -> frozenset[str]:
    from linkify_it.tlds import TLDS  # Late, since most posts have no link.

    return frozenset(top.lower() for top in TLDS)


@cache
def _path() -> re.Pattern[str]:
    from linkify_it.rebuilder import REBuilder

    class Paths(REBuilder):
        def get_path_extra(self) -> re.Pattern[str]:
            """The punctuation that titles have inside words, such as the en dash."""
            return re.compile(f"[‐‑–·・’־׳״་](?={self.get_pseudo_letter().pattern})|")

    return Paths({"max_length": 1_000_000}).get_path()
