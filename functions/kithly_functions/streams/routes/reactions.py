from collections.abc import Iterator

from kithly.posts.items import Post, Reaction
from kithly.posts.messages import ClearReactions, ReactionChanged
from kithly.runtime.messages import Message
from kithly.runtime.router import Change, route


@route(Reaction, sends=[ReactionChanged])
def reaction_changed(change: Change[Reaction]) -> Iterator[Message]:
    yield ReactionChanged(user_id=change.new.user_id, post_id=change.new.post_id)


@route(Post, sends=[ClearReactions])
def post_deleted(change: Change[Post]) -> Iterator[Message]:
    ended = not change.old.deleted and (change.new.deleted or change.removed)
    if ended and not (change.old.repost_of or change.new.repost_of):
        yield ClearReactions(post_id=change.new.id)
