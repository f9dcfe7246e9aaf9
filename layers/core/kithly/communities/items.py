"""Items of communities."""

from typing import Literal, Self, cast

from pynamodb.attributes import Attribute, JSONAttribute, UnicodeAttribute

from kithly import ids
from kithly.posts.items import ListedPost, Post
from kithly.store import Item, Key
from kithly.store.attributes import Integer, count, flag, string_set
from kithly.store.edges import Counted, ReverseEdge, Tally, tally
from kithly.store.names import NameEntry
from kithly.store.rankings import NO_COUNTS, Counts, Order, Ranked, Ranking

Role = Literal["requested", "member", "moderator", "owner", "banned"]
MEMBERS: tuple[Role, ...] = ("member", "moderator", "owner")
MODERATORS = ("moderator", "owner")


def _role() -> Attribute[Role]:
    return cast("Attribute[Role]", UnicodeAttribute())


class Community(Counted):
    PARTITION, KIND, FACT = "COMMUNITY", "COMMUNITY", True

    name = UnicodeAttribute()
    created_at = Integer()
    private = flag()
    deleted = flag()
    owner_ids = string_set()
    """Changes together with their memberships, so that a condition can keep the last one."""
    pinned_ids = string_set()

    members = count()
    posts = count()

    @classmethod
    def key(cls, community_id: str) -> Key[Self]:
        return cls.at(community_id)

    @property
    def id(self) -> str:
        return self.key_owner


class About(Item):
    """A community's long text, kept apart so that a change of count does not rewrite it."""

    PARTITION, KIND, FACT = "COMMUNITY", "ABOUT", True

    description = UnicodeAttribute(default="")
    rules = UnicodeAttribute(default="")

    @classmethod
    def key(cls, community_id: str) -> Key[Self]:
        return cls.at(community_id)


class CommunityClaim(Item):
    """Makes a name unique, and finds its community. One that has an expiry is free to be taken."""

    PARTITION, KIND, FACT = "COMMUNITYNAME", "CLAIM", True

    community_id = UnicodeAttribute()

    @classmethod
    def key(cls, name: str) -> Key[Self]:
        return cls.at(name.lower())


class Membership(Item):
    PARTITION, KIND, FACT = "MEMBERSHIPS", "MEMBERSHIP", True

    role = _role()
    since = count()
    """When they joined, asked or were banned. A change of rank among members keeps it."""

    @classmethod
    def key(cls, user_id: str, community_id: str) -> Key[Self]:
        return cls.at(user_id, community_id)

    @property
    def user_id(self) -> str:
        return self.key_owner

    @property
    def community_id(self) -> str:
        return self.key_name


class Member(ReverseEdge):
    """A line on one of a community's rolls. Each role has a roll, so each is read as a range.

    Moderators and owners are on the roll of members too, which is the one that is counted.
    """

    PARTITION, KIND = "MEMBERS", "MEMBER"
    SOURCE = Membership

    role = _role()

    @staticmethod
    def roll(role: str) -> str:
        return f"{role}#"

    @classmethod
    def keys_for(cls, fact: Membership) -> list[Key[Self]]:
        if not fact.role:
            return []
        order = ids.time_prefix(fact.since) if fact.role == "requested" else ""
        rolls = ["member", fact.role] if fact.role in MODERATORS else [fact.role]
        return [cls.at(fact.community_id, cls.roll(each) + order + fact.user_id) for each in rolls]

    @property
    def user_id(self) -> str:
        return self.key_name[-ids.ID_LENGTH :]

    @classmethod
    def fact_of(cls, key: Key[Self]) -> Key[Membership]:
        return Membership.key(key.name[-ids.ID_LENGTH :], key.owner)

    @classmethod
    def implied_by(cls, key: Key[Self], fact: Membership) -> Self | None:
        return key.new(role=fact.role) if key in cls.keys_for(fact) else None

    def tallies(self) -> list[Tally]:
        is_counted = self.key_name.startswith(self.roll("member"))
        return [tally(Community.key(self.key_owner), Community.members)] if is_counted else []


class Submission(ListedPost):
    """Lists a post in its community until it is deleted. A removed one is not counted."""

    PARTITION, KIND = "SUBMISSIONS", "SUBMISSION"

    removed = flag()

    @classmethod
    def key(cls, community_id: str, post_id: str) -> Key[Self]:
        return cls.at(community_id, post_id)

    @classmethod
    def keys_for(cls, fact: Post) -> list[Key[Self]]:
        is_root = fact.community_id and not fact.root_id
        return [cls.key(fact.community_id, fact.id)] if is_root else []

    @classmethod
    def implied_by(cls, key: Key[Self], fact: Post) -> Self | None:
        return None if fact.deleted else key.new(removed=fact.removed)

    def tallies(self) -> list[Tally]:
        return [] if self.removed else [tally(Community.key(self.key_owner), Community.posts)]


LoggedAction = Literal[
    "remove",
    "restore",
    "lock",
    "unlock",
    "pin",
    "unpin",
    "ban",
    "unban",
    "approve",
    "decline",
    "expel",
    "make_member",
    "make_moderator",
    "make_owner",
    "edit",
]


class LogEntry(Item):
    """One act of moderation, written in the same transaction as the act."""

    PARTITION, KIND, FACT = "MODLOG", "LOGGED", True

    action = UnicodeAttribute()
    moderator_id = UnicodeAttribute(null=True)
    user_id = UnicodeAttribute(null=True)
    post_id = UnicodeAttribute(null=True)

    @classmethod
    def key(cls, community_id: str, entry_id: str) -> Key[Self]:
        return cls.at(community_id, entry_id)

    @property
    def id(self) -> str:
        return self.key_name


class CommunityName(NameEntry):
    PARTITION, KIND = "COMMUNITYNAMES", "NAME"
    SOURCE = Community

    @classmethod
    def subject_key(cls, subject_id: str) -> Key[Community]:
        return Community.key(subject_id)

    @classmethod
    def names_of(cls, subject: Community) -> list[str]:
        return [subject.name] if subject.name and not subject.deleted else []


class Kin(Item):
    """The public communities whose members overlap most with those of this one."""

    PARTITION, KIND = "COMMUNITY", "KIN"

    similarities = JSONAttribute(default=())
    """Pairs of community id and cosine."""
    members = count()
    """Its size when they were found."""
    found_at = count()

    @classmethod
    def key(cls, community_id: str) -> Key[Self]:
        return cls.at(community_id)


class RankedCommunity(Ranked):
    """A community in the directory, which is by size."""

    PARTITION, KIND = "RANKEDCOMMUNITIES", "RANKED"
    SOURCE = Community
    SCORED = (Community.members, Community.deleted)

    @classmethod
    def subject_key(cls, ranked_id: str) -> Key[Community]:
        return Community.key(ranked_id)

    @classmethod
    def counts_of(cls, subject: Community) -> Counts:
        """An empty one scores -1, since a ranking leaves out whatever scores 0."""
        exists = subject.name and not subject.deleted
        return (subject.members, int(not subject.members)) if exists else NO_COUNTS

    @classmethod
    def keys_for(cls, fact: Community) -> list[Key[Self]]:
        return LARGEST.keys(fact.id, cls.counts_of(fact))


BY_SIZE = Order("members", lambda _, members, is_empty: members - is_empty)
LARGEST = Ranking(RankedCommunity, "communities", (BY_SIZE,), site_wide=True)
