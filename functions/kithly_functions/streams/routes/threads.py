from collections.abc import Iterator

from kithly.posts.items import Post
from kithly.runtime.messages import Message
from kithly.runtime.router import Change, route
from kithly.threads.messages import ClearReplies, CommentChanged


@route(Post, sends=[CommentChanged])
def comment_changed(change: Change[Post]) -> Iterator[Message]:
    post = change.last
    branched = bool(change.old.branches) != bool(change.new.branches)
    if post.parent_id and (branched or change.touches("author_id", "deleted", "removed")):
        yield CommentChanged(comment_id=post.id, parent_id=post.parent_id, root_id=post.root_id)


@route(Post, sends=[ClearReplies])
def root_deleted(change: Change[Post]) -> Iterator[Message]:
    post = change.last
    ended = change.removed or (post.deleted and change.touches("deleted"))
    if ended and post.branches and not post.parent_id:
        yield ClearReplies(parent_id=post.id)
