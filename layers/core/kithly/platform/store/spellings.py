"""The ways in which people type a name when they search for it.

Stored keys are made from these, so a change here needs `kithly rebuild` as its upgrade step.
Patterns are compiled at first use, since every function imports this and few need it.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

import regex

_WORDS = 4
_WORD_START = r"(?<![\p{L}\p{M}\p{Cf}])\p{L}|(?<=\p{Ll}\p{M}*)\p{Lu}"
# Apostrophes, invisible characters, and the vowel marks that Hebrew and Arabic usually leave out.
_UNTYPED = (
    r"(?V1)['`\u2018\u2019\u02b9-\u02bf\u0640\p{Default_Ignorable_Code_Point}"
    r"[\p{Mn}&&[\u0591-\u05c7\u0610-\u06ed]]]"
)
_ALIKE = str.maketrans("\u06cc\u0649\u06a9", "\u064a\u064a\u0643") | {
    katakana: katakana - 0x60 for katakana in range(0x30A1, 0x30F7)
}
"""Persian letters as Arabic keyboards have them, and katakana as hiragana."""


def fold(name: str) -> str:
    """Ignores case, Latin accents, letter width and runs of spaces."""
    decomposed = unicodedata.normalize("NFKD", name).casefold()
    return " ".join(re.sub("[\u0300-\u036f]", "", decomposed).split())


def further(names: Sequence[str]) -> list[str]:
    """What to index besides `names`: each in plain letters, from each of its first words."""
    written = list(map(fold, names))
    plain = {tail for name in names for tail in _plain_tails(name)}
    # A search with a space also tries an underscore.
    known = [*written, *(name.replace("_", " ") for name in written if _is_username(name))]
    return sorted(tail for tail in plain if not any(name.startswith(tail) for name in known))


def of_query(query: str) -> tuple[str, ...]:
    """The prefixes to look under."""
    written = fold(query)
    plain = _plain(written.removeprefix("@")).lstrip()
    joined = plain.replace(" ", "_")
    tried = written.removeprefix("@"), plain, joined if _is_username(joined) else ""
    return tuple(dict.fromkeys(filter(None, tried)))


@lru_cache(maxsize=1024)
def _plain_tails(name: str) -> Sequence[str]:
    name = unicodedata.normalize("NFKC", name)
    starts = (word.start() for word in islice(regex.finditer(_WORD_START, name), _WORDS))
    return tuple(filter(None, (_plain(fold(name[start:])).strip() for start in (0, *starts))))


def _plain(folded: str) -> str:
    """Latin letters as ASCII has them, and one space for each run of punctuation or emoji."""
    bare = regex.sub(_UNTYPED, "", folded).translate(_ALIKE)
    spelled = regex.sub(r"(?V1)[\p{Latin}--\p{ASCII}]+", _in_ascii, bare)
    return regex.sub(r"[^\p{L}\p{M}\p{N}]+", " ", spelled)


def _in_ascii(letters: regex.Match[str]) -> str:
    from anyascii import anyascii  # Late, since few names need it.

    return anyascii(letters[0]).lower()


def _is_username(text: str) -> bool:
    return re.fullmatch(r"[a-z0-9_]+", text) is not None
