from collections.abc import Iterator

from kithly.features.emoji.items import EmojiReactor
from kithly.features.emoji.messages import EmojiChanged
from kithly.model import Post, Reaction
from kithly.platform.store import edges
from kithly_functions.jobs import Change, Message, job, route


@route(Reaction, sends=[EmojiChanged])
def emoji_changed(change: Change[Reaction]) -> Iterator[Message]:
    for emoji in sorted(set(change.old.emoji or ()) ^ set(change.new.emoji or ())):
        yield EmojiChanged(user_id=change.new.user_id, post_id=change.new.post_id, emoji=emoji)


@job(EmojiChanged, writes=[EmojiReactor, Post])
def settle_emoji(changes: list[EmojiChanged]) -> None:
    edges.reconcile(EmojiReactor.key(each.post_id, each.emoji, each.user_id) for each in changes)
