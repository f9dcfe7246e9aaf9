"""Finds hashtags and mentions in text, in any script, and never inside a link or an address."""

import hashlib
import unicodedata

import regex

MAX_TAG_LENGTH = 200
TAG_ID_LENGTH = 20

# Besides letters, marks and digits: joiners, and the punctuation that Catalan, Hebrew, Tibetan,
# Cyrillic and Japanese put inside words.
_IN_TAG = (
    r"[\p{L}\p{M}\p{Nd}_\u200c\u200d\u00b7\u05be\u05f3\u05f4\u0f0b\u0f0c\ua67e"
    r"\u3003\u301c\u309b\u309c\u30a0\u30fb\uff5e]"
)
_ENDS_EMOJI = r"[\ufe0e\ufe0f\u20e3]"
_IN_WORD = r"[\p{Latin}0-9_@＠]"
# Chinese and Japanese put no space after a link, so their punctuation ends one too.
_LINK = r"(?:(?<=[a-zA-Z])://|(?<=\w\.[a-zA-Z]{2,24})/)[^\s\u3000-\u303f\uff01-\uff65]*"
_MAIL_DOMAIN = r"(?<=\w[.+-]?)@[\w-]++\.[a-zA-Z]{2}"

_TAG = regex.compile(rf"(?!\p{{M}}){_IN_TAG}++")
_HASHTAG = regex.compile(
    rf"{_LINK}|(?<![{_IN_TAG}&--{_ENDS_EMOJI}])[#＃]({_TAG.pattern})(?!://)", regex.V1
)
_MENTION = regex.compile(
    rf"{_LINK}|{_MAIL_DOMAIN}|(?:(?<![{_IN_WORD}!#$%*&])|(?<=\b[Rr][Tt]))"
    rf"[@＠]([A-Za-z0-9_]++)(?![{_IN_WORD}\p{{M}}--{_ENDS_EMOJI}]|://)",
    regex.V1,
)
_LETTER = regex.compile(r"[\p{L}--\p{Default_Ignorable_Code_Point}]", regex.V1)
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")


def hashtags(text: str) -> list[str]:
    """As written, without the sign. Of several spellings of one tag, the first."""
    found: dict[str, str] = {}
    for tag in filter(is_tag, dict.fromkeys(_HASHTAG.findall(text))):
        found.setdefault(_folded(tag), tag)
    return list(found.values())


def usernames(text: str) -> list[str]:
    """In lower case, and once each."""
    return list(dict.fromkeys(name.lower() for name in _MENTION.findall(text) if name))


def is_tag(text: str) -> bool:
    return len(text) <= MAX_TAG_LENGTH and bool(_TAG.fullmatch(text) and _LETTER.search(text))


def tag_id(tag: str) -> str:
    """The same for every spelling. Derived items hold this, and so none of a user's words."""
    return hashlib.blake2b(_folded(tag).encode(), digest_size=TAG_ID_LENGTH // 2).hexdigest()


def _folded(tag: str) -> str:
    """Ignores case, width and joiners. Accents and tone marks make different words, and stay."""
    caseless = unicodedata.normalize("NFKC", _INVISIBLE.sub("", tag)).casefold()
    # Turkish İ folds to an i with a second dot.
    return unicodedata.normalize("NFKC", caseless.replace("i\u0307", "i"))
