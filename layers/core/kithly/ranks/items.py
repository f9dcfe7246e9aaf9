"""Items of the site's lists, of rankings, and of each user's contributions."""

from collections.abc import Mapping
from typing import Any, Literal, Self

from pynamodb.attributes import UnicodeAttribute

from kithly import ids
from kithly.accounts.items import Profile
from kithly.posts import listing
from kithly.posts.items import Post, is_withheld
from kithly.ranks.orders import BEST, CONTROVERSIAL, HOT, TOP
from kithly.store import Item, Key, shards
from kithly.store.edges import ReverseEdge
from kithly.store.rankings import NO_COUNTS, Counts, Ranked, Ranking

Kind = Literal["community", "comments"]


class Latest(listing.PublicListing):
    """A public post, in the newest-first list of the whole site."""

    PARTITION, KIND = "LATEST", "LATEST"
    LIST = "site"

    @classmethod
    def key(cls, post_id: str) -> Key[Self]:
        return cls.at(shards.owner(cls.LIST, post_id, shards.of_newest_first()), post_id)

    @classmethod
    def keys_for(cls, fact: Post) -> list[Key[Self]]:
        return [cls.key(fact.id)] if listing.may_be_public(fact) else []


class RankedPost(Ranked):
    """A post with votes, in a ranking of the site, of its community or of its parent's replies."""

    PARTITION, KIND = "RANKEDPOSTS", "RANKED"
    SOURCE = Post
    SCORED = (Post.likes, Post.downvotes, Post.deleted, Post.removed)

    @classmethod
    def subject_key(cls, ranked_id: str) -> Key[Post]:
        return Post.key(ranked_id)

    @classmethod
    def counts_of(cls, subject: Post) -> Counts:
        return NO_COUNTS if subject.deleted else (subject.likes, subject.downvotes)

    @classmethod
    def keys_for(cls, fact: Post) -> list[Key[Self]]:
        if (counts := cls.counts_of(fact)) == NO_COUNTS:
            return []
        rankings = [SITE] if listing.may_be_public(fact) else []
        if fact.parent_id:
            rankings.append(of_replies(fact.parent_id))
        elif fact.community_id:
            rankings.append(of_community(fact.community_id))
        return [key for ranking in rankings for key in ranking.keys(fact.id, counts)]

    def context_keys(self, fact: Post) -> list[Key[Item]]:
        return listing.context_keys(fact) if self._is_of_site else [Profile.key(fact.author_id)]

    def in_context(self, fact: Post, context: Mapping[Key[Any], Any]) -> Self | None:
        if self._is_of_site:
            return self if listing.is_public(fact, context) else None
        self.withheld = is_withheld(fact, context)
        return self

    @property
    def _is_of_site(self) -> bool:
        return self.key_owner.startswith(f"{SITE.name}:")


SITE = Ranking(RankedPost, "site", (HOT, TOP), (TOP,), site_wide=True)


def of_community(community_id: str) -> Ranking:
    by_votes = (TOP, CONTROVERSIAL)
    return Ranking(RankedPost, f"community:{community_id}", (HOT, *by_votes), by_votes)


def of_replies(parent_id: str) -> Ranking:
    return Ranking(RankedPost, f"replies:{parent_id}", (BEST, TOP, CONTROVERSIAL))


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
