"""Items of posts."""

from collections.abc import Mapping
from typing import Any, Literal, Self

from pynamodb.attributes import JSONAttribute, UnicodeAttribute

from kithly import ids
from kithly.accounts.items import Profile
from kithly.media.items import Attachments
from kithly.store import Item, Key
from kithly.store.attributes import HexList, Integer, count, flag
from kithly.store.edges import Counted, ReverseEdge, Tally, tally

Visibility = Literal["public", "followers", "friends"]
LIKE, DOWNVOTE = 1, -1


class Post(Counted):
    """A post, a comment or a repost. A profile's partition is also its author's index of posts."""

    PARTITION, KIND, FACT = "POSTS", "POST", True

    author_id = UnicodeAttribute()
    visibility = UnicodeAttribute(default="public")
    repost_of = UnicodeAttribute(null=True)
    community_id = UnicodeAttribute(null=True)
    parent_id = UnicodeAttribute(null=True)
    root_id = UnicodeAttribute(null=True)
    root_author_id = UnicodeAttribute(null=True)
    """Lets them load beside the root, a round trip sooner."""
    between_ids = HexList(default=())
    """The comments between its root and its parent."""

    text = UnicodeAttribute(default="")
    has_body = flag()
    """`text` is only the start, and a PostBody holds it all."""
    title = UnicodeAttribute(null=True)
    quote_id = UnicodeAttribute(null=True)
    hashtags = JSONAttribute(default=())
    mentions = JSONAttribute(default=())
    """Pairs of user id and username."""
    spans = UnicodeAttribute(null=True)
    """Where the entities are in `text`. See `posts.spans`."""
    media = Attachments(default=())

    edited_at = Integer(null=True)
    deleted = flag()
    removed = flag()
    locked = flag()
    pinned = flag()

    likes = count()
    downvotes = count()
    reposts = count()
    comments = count()
    branches = count()
    """Its direct replies, with the removed ones and the deleted ones that still hold replies."""

    CONTENT = (root_author_id, text, has_body, title, quote_id, hashtags, mentions, spans, media)
    """What deleting takes away."""

    @classmethod
    def key(cls, post_id: str) -> Key[Self]:
        return cls.at(post_id[ids.ID_LENGTH :], cls.name_in_home(post_id))

    @staticmethod
    def name_in_home(post_id: str) -> str:
        return post_id[: ids.ID_LENGTH]

    @property
    def id(self) -> str:
        return self.key_name + self.key_owner

    @property
    def created_at(self) -> int:
        return ids.created_at(self.key_name)

    @property
    def ancestor_ids(self) -> list[str]:
        """From the root down to the parent."""
        return list(dict.fromkeys(filter(None, [self.root_id, *self.between_ids, self.parent_id])))


class PostBody(Item):
    """Long text, kept apart so that a change of count does not rewrite it."""

    PARTITION, KIND, FACT = "BODY", "BODY", True

    text = UnicodeAttribute()
    spans = UnicodeAttribute(null=True)

    @classmethod
    def key(cls, post_id: str) -> Key[Self]:
        return cls.at(post_id)


class Authored(ReverseEdge):
    """Marks a profile post as counted."""

    PARTITION, KIND = "AUTHORED", "AUTHORED"
    SOURCE = Post

    @classmethod
    def key(cls, post_id: str) -> Key[Self]:
        post = Post.key(post_id)
        return cls.at(post.owner, post.name)

    @classmethod
    def keys_for(cls, fact: Post) -> list[Key[Self]]:
        return [cls.key(fact.id)] if ids.profile_of(fact.id) else []

    @classmethod
    def fact_of(cls, key: Key[Self]) -> Key[Post]:
        return Post.at(key.owner, key.name)

    @classmethod
    def implied_by(cls, key: Key[Self], fact: Post) -> Self | None:
        return None if fact.deleted or fact.repost_of else key.new()

    def tallies(self) -> list[Tally]:
        return [tally(Profile.key(self.key_owner), Profile.posts)]


class ListedPost(ReverseEdge):
    """A post's place in a list, named by its id, so that the list is in order of time."""

    SOURCE = Post

    withheld = flag()
    """See `is_withheld`."""

    @property
    def post_id(self) -> str:
        return self.key_name

    @classmethod
    def fact_of(cls, key: Key[Self]) -> Key[Post]:
        return Post.key(key.name)

    def context_keys(self, fact: Post) -> list[Key[Item]]:
        return [Profile.key(fact.author_id)]

    def in_context(self, fact: Post, context: Mapping[Key[Any], Any]) -> Self | None:
        self.withheld = is_withheld(fact, context)
        return self


def is_withheld(post: Post, context: Mapping[Key[Any], Any]) -> bool:
    """Its author is suspended, and it holds no replies for which it must stay as a placeholder."""
    author = context.get(Profile.key(post.author_id))
    return author is not None and author.suspended and not (post.parent_id and post.branches)


class Reaction(Item):
    """All that one user has done to one post. Absent where there is nothing."""

    PARTITION, KIND, FACT = "REACTIONS", "REACTION", True

    vote = Integer(null=True)
    """LIKE or DOWNVOTE."""
    repost_id = UnicodeAttribute(null=True)
    bookmarked_at = Integer(null=True)

    @classmethod
    def key(cls, user_id: str, post_id: str) -> Key[Self]:
        return cls.at(user_id, post_id)

    @property
    def user_id(self) -> str:
        return self.key_owner

    @property
    def post_id(self) -> str:
        return self.key_name

    @property
    def liked(self) -> bool:
        return self.vote == LIKE

    @property
    def downvoted(self) -> bool:
        return self.vote == DOWNVOTE

    @property
    def reposted(self) -> bool:
        return self.repost_id is not None

    @property
    def bookmarked(self) -> bool:
        return self.bookmarked_at is not None


class Reactor(ReverseEdge):
    """One user's reaction, as counted. A bookmark counts nothing, but must go with its post."""

    PARTITION, KIND = "REACTORS", "REACTOR"
    SOURCE = Reaction

    vote = Integer(null=True)
    reposted = flag()

    @classmethod
    def key(cls, post_id: str, user_id: str) -> Key[Self]:
        return cls.at(post_id, user_id)

    @property
    def user_id(self) -> str:
        return self.key_name

    @classmethod
    def keys_for(cls, fact: Reaction) -> list[Key[Self]]:
        return [cls.key(fact.post_id, fact.user_id)]

    @classmethod
    def fact_of(cls, key: Key[Self]) -> Key[Reaction]:
        return Reaction.key(key.name, key.owner)

    @classmethod
    def implied_by(cls, key: Key[Self], fact: Reaction) -> Self:
        return key.new(vote=fact.vote, reposted=fact.reposted)

    def tallies(self) -> list[Tally]:
        counts = [
            (Post.likes, self.vote == LIKE),
            (Post.downvotes, self.vote == DOWNVOTE),
            (Post.reposts, self.reposted),
        ]
        return [tally(Post.key(self.key_owner), count) for count, applies in counts if applies]


class Bookmark(Item):
    """Keeps bookmarks in order. Written with the reaction, so that it shows at once."""

    PARTITION, KIND, FACT = "BOOKMARKS", "BOOKMARK", True

    @classmethod
    def key(cls, user_id: str, bookmarked_at: int, post_id: str) -> Key[Self]:
        return cls.at(user_id, ids.time_prefix(bookmarked_at) + post_id)

    @property
    def post_id(self) -> str:
        return self.key_name[-ids.POST_ID_LENGTH :]
