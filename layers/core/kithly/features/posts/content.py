"""A post's text: its limits, and how it is split between the post and its body."""

from collections.abc import Sequence
from itertools import islice
from typing import Annotated

from pydantic import Field

from kithly.features.posts import entities, links, spans
from kithly.features.posts.spans import Span
from kithly.model import Post, PostBody
from kithly.platform import store, text
from kithly.platform.http import problems
from kithly.settings import settings

Title = Annotated[str, text.line(300), Field(description="A community post's: 300 characters.")]

LINK_CHARS = 23
"""What a link counts as, however long it is."""

_EXCERPT_CHARS = 500
_EXCERPT_CODE_POINTS = 7 * _EXCERPT_CHARS
"""A single grapheme, or link, can be as large as the whole post."""
_POST_BYTES = 200 * 1024
_COMMUNITY_POST_CHARS = 20_000
_COMMENT_CHARS, _COMMENT_BYTES = 2000, 16 * 1024


def checked(given: str, *, is_comment: bool, in_community: bool) -> str:
    if is_comment:
        limit, max_bytes = _COMMENT_CHARS, _COMMENT_BYTES
    else:
        limit = _COMMUNITY_POST_CHARS if in_community else settings().post_max_chars
        max_bytes = _POST_BYTES
    try:
        return text.clean(given, limit, max_bytes, counted=lambda it: _as_counted(it, limit))
    except ValueError as reason:
        raise problems.invalid("text", str(reason)) from None


def _as_counted(whole: str, limit: int) -> str:
    """With a stand-in for each link, up to the one that is sure to pass the limit."""
    parts, end = [], 0
    found = (address for address in links.addresses(whole) if address.is_link)
    for link in islice(found, limit // LINK_CHARS + 1):
        parts.append(whole[end : link.start])
        end = link.end
    return ("x" * LINK_CHARS).join([*parts, whole[end:]])


def require_something_to_show(post: Post, whole: str) -> None:
    if text.is_blank(whole) and not (post.title or post.media or post.has_data):
        raise problems.invalid("text", "must contain a visible character")


def set_text(post: Post, whole: str) -> list[store.Item]:
    """Puts checked text into a tagged post, and returns the body to store, if it needs one."""
    found = entities.of_post(post, whole)
    post.text = _excerpt(whole, found)
    post.has_body = post.text != whole
    shown = [span for span in found if span.end <= len(post.text)]
    post.spans = spans.to_store(post, post.text, shown)
    if not post.has_body:
        return []
    return [PostBody.key(post.id).new(text=whole, spans=spans.to_store(post, whole, found))]


def _excerpt(whole: str, found: Sequence[Span]) -> str:
    """Counts links as the limits do, and does not end inside an entity."""
    whole, count = whole[:_EXCERPT_CODE_POINTS], _EXCERPT_CHARS
    end = len(text.first_graphemes(whole, count))
    for span in found:
        if span.start >= end:
            break
        if span.kind == "link" and (extra := span.end - span.start - LINK_CHARS) > 0:
            end = len(text.first_graphemes(whole, count := count + extra))
        if span.end > end:
            return whole[: span.end if span.end <= len(whole) else span.start or end]
    return whole[:end]
