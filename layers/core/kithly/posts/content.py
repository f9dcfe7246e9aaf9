"""A post's text, and how it is split between the post and its body."""

from kithly import store, text
from kithly.http import problems
from kithly.posts.items import Post, PostBody

_EXCERPT_CHARS = 500
_MAX_BYTES = 200 * 1024


def checked(given: str, limit: int, max_bytes: int = _MAX_BYTES) -> str:
    try:
        return text.clean(given, limit, max_bytes)
    except ValueError as reason:
        raise problems.invalid("text", str(reason)) from None


def set_text(post: Post, whole: str) -> list[store.Item]:
    """Puts checked text into `post`, and returns the body to store beside it, if it needs one."""
    # A single grapheme can be as large as the whole post.
    post.text = text.first_graphemes(whole, _EXCERPT_CHARS)[: _EXCERPT_CHARS * 7]
    post.has_body = post.text != whole
    return [PostBody.key(post.id).new(text=whole)] if post.has_body else []
