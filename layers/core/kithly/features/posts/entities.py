"""Finds links, hashtags and mentions in text of any script, and never one inside another."""

import hashlib
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import regex

from kithly.features.posts.spans import Span
from kithly.model import Post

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
_MAIL_DOMAIN = r"(?<=\w[.+-]?)@[\w-]++\.[a-zA-Z]{2}"

_TAG = regex.compile(rf"(?!\p{{M}}){_IN_TAG}++")
_HASHTAG = regex.compile(rf"(?<![{_IN_TAG}&--{_ENDS_EMOJI}])[#＃]({_TAG.pattern})(?!://)", regex.V1)
_MENTION = regex.compile(
    rf"{_MAIL_DOMAIN}|(?:(?<![{_IN_WORD}!#$%*&])|(?<=\b[Rr][Tt]))"
    rf"[@＠]([A-Za-z0-9_]++)(?![{_IN_WORD}\p{{M}}--{_ENDS_EMOJI}]|://)",
    regex.V1,
)
_LETTER = regex.compile(r"[\p{L}--\p{Default_Ignorable_Code_Point}]", regex.V1)
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")


@lru_cache(maxsize=8)  # Storing a post asks several times.
def find(text: str) -> Sequence[Span]:
    """In order."""
    from kithly.features.posts import links  # Late, since hashtag feeds import this module too.

    spans, words, hidden_to = [], [], 0
    for address in links.addresses(text):
        if address.is_link:
            spans.append(Span("link", address.start, address.end))
        if address.reach > hidden_to:
            start = max(address.start, hidden_to)
            words += [text[hidden_to:start], " " * (address.reach - start)]
            hidden_to = address.reach
    rest = "".join([*words, text[hidden_to:]])
    spans += (Span("hashtag", *tag.span()) for tag in _HASHTAG.finditer(rest) if is_tag(tag[1]))
    spans += (Span("mention", *name.span()) for name in _MENTION.finditer(rest) if name[1])
    return tuple(sorted(spans, key=lambda span: span.start))


def of_post(post: Post, text: str) -> Sequence[Span]:
    """Without the hashtags and mentions that the post does not count."""
    counted = {("hashtag", _folded(tag)) for tag in post.hashtags}
    counted |= {("mention", username.lower()) for _, username in post.mentions}
    return [
        span
        for span in find(text)
        if span.kind == "link" or (span.kind, _folded(_word(text, span))) in counted
    ]


def hashtags(text: str) -> list[str]:
    """As written, without the sign. Of several spellings of one tag, the first."""
    found: dict[str, str] = {}
    for tag in dict.fromkeys(_word(text, span) for span in find(text) if span.kind == "hashtag"):
        found.setdefault(_folded(tag), tag)
    return list(found.values())


def usernames(text: str) -> list[str]:
    """In lower case, and once each."""
    names = (_word(text, span).lower() for span in find(text) if span.kind == "mention")
    return list(dict.fromkeys(names))


def is_tag(text: str) -> bool:
    return len(text) <= MAX_TAG_LENGTH and bool(_TAG.fullmatch(text) and _LETTER.search(text))


def tag_id(tag: str) -> str:
    """The same for every spelling. Derived items hold this, and so none of a user's words."""
    return hashlib.blake2b(_folded(tag).encode(), digest_size=TAG_ID_LENGTH // 2).hexdigest()


def _word(text: str, span: Span) -> str:
    return text[span.start + 1 : span.end]


def _folded(tag: str) -> str:
    """Ignores case, width and joiners. Accents and tone marks make different words, and stay."""
    caseless = unicodedata.normalize("NFKC", _INVISIBLE.sub("", tag)).casefold()
    # Turkish İ folds to an i with a second dot.
    return unicodedata.normalize("NFKC", caseless.replace("i\u0307", "i"))
