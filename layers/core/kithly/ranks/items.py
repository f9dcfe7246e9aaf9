"""Newest-first lists of posts. They count nothing, but are kept as reverse edges are."""

from typing import Literal, Self

from pynamodb.attributes import UnicodeAttribute

from kithly import ids
from kithly.posts.items import ListedPost, Post
from kithly.store import Key, shards
from kithly.store.edges import ReverseEdge

Kind = Literal["community", "comments"]


class Latest(ListedPost):
    """A post that was public when it was made, in the list of the whole site."""

    PARTITION, KIND = "LATEST", "LATEST"
    LIST = "site"

    @classmethod
    def key(cls, post_id: str) -> Key[Self]:
        return cls.at(shards.owner(cls.LIST, post_id), post_id)

    @classmethod
    def keys_for(cls, fact: Post) -> list[Key[Self]]:
        is_listed = fact.visibility == "public" and not fact.parent_id and not fact.repost_of
        return [cls.key(fact.id)] if is_listed else []

    @classmethod
    def implied_by(cls, key: Key[Self], fact: Post) -> Self | None:
        return None if fact.deleted else key.new()


class Contribution(ReverseEdge):
    """Lists a comment or a community post under its author, whose partition does not hold it."""

    PARTITION, KIND = "CONTRIBUTIONS", "CONTRIBUTION"
    SOURCE = Post

    place_id = UnicodeAttribute()
    """The post that it replies to, or else its community."""

    @staticmethod
    def prefix(kind: Kind) -> str:
        return f"{kind}#"

    @classmethod
    def of(cls, post: Post) -> Self:
        name = cls.prefix("comments" if post.parent_id else "community") + post.id
        return cls.at(post.author_id, name).new(place_id=post.parent_id or post.community_id)

    @property
    def post_id(self) -> str:
        return self.key_name[-ids.POST_ID_LENGTH :]

    @classmethod
    def keys_for(cls, fact: Post) -> list[Key[Self]]:
        return [] if ids.profile_of(fact.id) else [cls.of(fact).own_key]

    @classmethod
    def fact_of(cls, key: Key[Self]) -> Key[Post]:
        return Post.key(key.name[-ids.POST_ID_LENGTH :])

    @classmethod
    def implied_by(cls, key: Key[Self], fact: Post) -> Self | None:
        return None if fact.deleted or fact.author_id != key.owner else cls.of(fact)
