"""Lists and counts comments, and deletes those whose root has gone: nobody can see them again."""

from collections.abc import Sequence

from kithly.features.threads.items import Reply
from kithly.features.threads.messages import ClearReplies, CommentChanged
from kithly.model import Post
from kithly.model.tombstones import delete_all
from kithly.platform import store
from kithly.platform.runtime.messages import send
from kithly.platform.store import edges

_PAGE = 100


def settle(changes: Sequence[CommentChanged]) -> None:
    edges.reconcile(Reply.key(change.parent_id, change.comment_id) for change in changes)
    # Read after the listing, so that a comment is either seen by `clear_replies` or caught here.
    roots = store.get_many(Post.key(change.root_id) for change in changes).values()
    # Only a tombstone proves a deletion: a root that is absent may be about to be restored.
    deleted = {root.id for root in roots if root.deleted}
    keys = (Post.key(change.comment_id) for change in changes if change.root_id in deleted)
    delete_all(orphans := store.get_many(keys).values())
    # Replies can be listed before their parent is, where `clear_replies` could not reach them.
    send(ClearReplies(parent_id=orphan.id) for orphan in orphans if orphan.branches)


def clear_replies(parent_id: str, past: str | None) -> None:
    rows = store.query(Reply, parent_id, past=past, limit=_PAGE)
    comments = store.get_many(Post.key(reply.post_id) for reply in rows.items).values()
    delete_all(comments)
    # Those deleted just now go on to `settle`, which clears their replies.
    placeholders = (comment for comment in comments if comment.deleted and comment.branches)
    further = [ClearReplies(parent_id=comment.id) for comment in placeholders]
    if rows.stopped_at:
        further.append(ClearReplies(parent_id=parent_id, past=rows.stopped_at))
    send(further)
