"""Which shared lists should hold a post, given its author and its community.

This keeps hidden posts from crowding out the rest. What a reader is shown is still decided by
`visibility`, when the list is read.
"""

from collections.abc import Mapping
from typing import Any, Self

from kithly.accounts.items import Profile
from kithly.communities.items import Community
from kithly.posts.items import ListedPost, Post
from kithly.store import Item, Key


def context_keys(post: Post) -> list[Key[Item]]:
    author = Profile.key(post.author_id)
    return [author, Community.key(post.community_id)] if post.community_id else [author]


def may_be_public(post: Post) -> bool:
    """As far as the post itself decides."""
    is_root = bool(post.author_id) and not post.parent_id and not post.repost_of
    return is_root and post.visibility == "public" and not post.deleted and not post.removed


def is_public(post: Post, context: Mapping[Key[Any], Any]) -> bool:
    author = context.get(Profile.key(post.author_id))
    if not may_be_public(post) or author is None or not author.active:
        return False
    if not post.community_id:
        return not author.private
    community = context.get(Community.key(post.community_id))
    return community is not None and not community.private and not community.deleted


class PublicListing(ListedPost):
    """A post's place in a list that holds only what everyone can see."""

    def context_keys(self, fact: Post) -> list[Key[Item]]:
        return context_keys(fact)

    def in_context(self, fact: Post, context: Mapping[Key[Any], Any]) -> Self | None:
        return self if is_public(fact, context) else None

    @classmethod
    def implied_by(cls, key: Key[Self], fact: Post) -> Self | None:
        return key.new() if key in cls.keys_for(fact) else None
