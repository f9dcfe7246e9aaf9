"""A post's text: its limits, and how it is split between the post and its body."""

from typing import Annotated

from pydantic import Field

from kithly import store, text
from kithly.http import problems
from kithly.posts.items import Post, PostBody
from kithly.settings import settings

Title = Annotated[str, text.line(300), Field(description="A community post's: 300 characters.")]

_EXCERPT_CHARS = 500
_POST_BYTES = 200 * 1024
_COMMUNITY_POST_CHARS = 20_000
_COMMENT_CHARS, _COMMENT_BYTES = 2000, 16 * 1024


def checked(given: str, *, is_comment: bool, in_community: bool) -> str:
    try:
        if is_comment:
            return text.clean(given, _COMMENT_CHARS, _COMMENT_BYTES)
        limit = _COMMUNITY_POST_CHARS if in_community else settings().post_max_chars
        return text.clean(given, limit, _POST_BYTES)
    except ValueError as reason:
        raise problems.invalid("text", str(reason)) from None


def require_something_to_show(post: Post, whole: str) -> None:
    if text.is_blank(whole) and not post.title and not post.media:
        raise problems.invalid("text", "must contain a visible character")


def set_text(post: Post, whole: str) -> list[store.Item]:
    """Puts checked text into `post`, and returns the body to store beside it, if it needs one."""
    # A single grapheme can be as large as the whole post.
    post.text = text.first_graphemes(whole, _EXCERPT_CHARS)[: _EXCERPT_CHARS * 7]
    post.has_body = post.text != whole
    return [PostBody.key(post.id).new(text=whole)] if post.has_body else []
