"""Items of hashtags. All are derived, and name a tag only by its id."""

from typing import Self

from pynamodb.attributes import JSONAttribute, UnicodeAttribute

from kithly.posts.entities import tag_id
from kithly.posts.items import ListedPost, Post
from kithly.store import Item, Key, shards
from kithly.store.attributes import HexList


def listed_tags(post: Post) -> dict[str, str]:
    """The tags that list this post, as far as the post itself decides, with their spellings."""
    if post.parent_id or post.removed or post.visibility != "public":
        return {}
    return {tag_id(tag): tag for tag in post.hashtags}


class Tagged(ListedPost):
    """One post in one tag's feed."""

    PARTITION, KIND = "TAGGED", "TAGGED"

    @classmethod
    def key(cls, tag: str, post_id: str) -> Key[Self]:
        return cls.at(shards.owner(tag, post_id), post_id)

    @classmethod
    def keys_for(cls, fact: Post) -> list[Key[Self]]:
        return [cls.key(tag, fact.id) for tag in listed_tags(fact)]

    @classmethod
    def implied_by(cls, key: Key[Self], fact: Post) -> Self | None:
        return key.new() if shards.list_name(key.owner) in listed_tags(fact) else None


class TrendItem(Item):
    """Expires once its newest post is too old to count."""

    post_ids = HexList(default=())
    """Newest first."""
    version = UnicodeAttribute(null=True)


class TagUse(TrendItem):
    """An account's latest posts with one tag, and the record of which one has been counted."""

    PARTITION, KIND = "TAGUSES", "TAGUSE"

    counted = UnicodeAttribute(null=True)

    @classmethod
    def key(cls, user_id: str, tag: str) -> Key[Self]:
        return cls.at(user_id, tag)


class TagCount(TrendItem):
    """How many accounts have used a tag, and the latest of the posts that were counted."""

    PARTITION, KIND = "TAGCOUNT", "TAGCOUNT"

    by_hour = JSONAttribute(default=())
    """Pairs of an hour and a count, oldest first."""

    @classmethod
    def key(cls, tag: str) -> Key[Self]:
        return cls.at(tag)

    @property
    def tag(self) -> str:
        return self.key_owner
