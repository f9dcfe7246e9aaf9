"""Messages about hashtags."""

from kithly.posts.messages import POSTS
from kithly.runtime.messages import BULK, Message
from kithly.store.rankings import EntryNames


class TagsChanged(Message):
    QUEUE = POSTS

    post_id: str
    author_id: str
    tags: tuple[str, ...]
    """The ids of those that it gained or lost."""


class RecountAuthor(Message):
    """Whether everyone can see this account's posts may have changed."""

    QUEUE = BULK

    author_id: str
    past: str | None = None


class RecountCommunity(Message):
    """The community is no longer public."""

    QUEUE = BULK

    community_id: str
    past: str | None = None


class TagCounted(Message):
    QUEUE = POSTS

    tag: str
    entries: EntryNames
