"""Where a post's links, hashtags and mentions are. Stored, so that no read searches text."""

import json
import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from kithly.model import Post, PostBody

Kind = Literal["link", "hashtag", "mention"]

_KINDS: Sequence[Kind] = ("link", "hashtag", "mention")
_HINT_OF_A_LINK = re.compile(r"://|\.(?<=\w\.)[^\W\d]{2}")


class Span(NamedTuple):
    kind: Kind
    start: int
    end: int


def to_store(post: Post, text: str, spans: Sequence[Span]) -> str | None:
    """None for plain text, which so costs nothing."""
    if not spans and _is_plain(post, text):
        return None
    rows = [(_KINDS.index(kind), start, end) for kind, start, end in spans]
    return json.dumps(rows, separators=(",", ":"))


def of(post: Post, holder: Post | PostBody) -> Sequence[Span]:
    """Those in the post's own text, or in its body."""
    if holder.spans is not None:
        return [Span(_KINDS[kind], start, end) for kind, start, end in json.loads(holder.spans)]
    if _is_plain(post, holder.text):
        return ()
    # Format 1 stored none. The import is late since its patterns are slow to compile.
    from kithly.features.posts import entities

    spans = entities.of_post(post, holder.text)
    if holder is post and post.has_body:
        return [span for span in spans if not _may_be_cut(span, post.text)]
    return spans


def _is_plain(post: Post, text: str) -> bool:
    return not (post.hashtags or post.mentions or _HINT_OF_A_LINK.search(text))


def _may_be_cut(span: Span, excerpt: str) -> bool:
    rest = excerpt[span.end :]
    return not any(map(str.isspace, rest)) if span.kind == "link" else not rest
