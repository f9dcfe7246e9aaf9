"""Lists store entries: a post's id, or a repost's id followed by that of the post it shows.

Entries sort by time. Carrying the original's id lets both load in one round trip.
"""

from kithly.model import Post
from kithly.platform.ids import POST_ID_LENGTH


def entry_for(post: Post) -> str:
    return post.id + (post.repost_of or "")


def own_id(entry: str) -> str:
    return entry[:POST_ID_LENGTH]


def shown_id(entry: str) -> str:
    return entry[-POST_ID_LENGTH:]


def is_repost(entry: str) -> bool:
    return len(entry) > POST_ID_LENGTH
