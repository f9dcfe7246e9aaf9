"""Items of emoji reactions."""

from typing import Self

from kithly.model import Post, Reaction
from kithly.platform.store import Key
from kithly.platform.store.edges import ReverseEdge, Tally


class EmojiReactor(ReverseEdge):
    """One user's emoji, as counted. Each emoji has its own list, so a rare one is quick to read."""

    PARTITION, KIND = "EMOJI", "REACTOR"
    SOURCE = Reaction

    @staticmethod
    def list_of(post_id: str, emoji: str) -> str:
        return f"{post_id}#{emoji}"

    @classmethod
    def key(cls, post_id: str, emoji: str, user_id: str) -> Key[Self]:
        return cls.at(cls.list_of(post_id, emoji), user_id)

    @classmethod
    def keys_for(cls, fact: Reaction) -> list[Key[Self]]:
        return [cls.key(fact.post_id, emoji, fact.user_id) for emoji in sorted(fact.emoji or ())]

    @classmethod
    def fact_of(cls, key: Key[Self]) -> Key[Reaction]:
        post_id, _, _ = key.owner.partition("#")
        return Reaction.key(key.name, post_id)

    @classmethod
    def implied_by(cls, key: Key[Self], fact: Reaction) -> Self | None:
        return key.new() if key in cls.keys_for(fact) else None

    def tallies(self) -> list[Tally]:
        post_id, _, emoji = self.key_owner.partition("#")
        return [Tally(Post.key(post_id), Post.emoji.stored_name(emoji))]
