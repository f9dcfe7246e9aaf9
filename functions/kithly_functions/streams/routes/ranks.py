from collections.abc import Iterator

from kithly import ids
from kithly.posts.items import Post
from kithly.ranks.items import Contribution
from kithly.ranks.messages import ContributionChanged, PublicPostChanged, VotesChanged
from kithly.runtime.messages import Message
from kithly.runtime.router import Change, route


@route(Post, sends=[VotesChanged])
def votes_changed(change: Change[Post]) -> Iterator[Message]:
    post = change.old if change.removed else change.new
    voted_on = post.likes or post.downvotes
    moved = change.touches("likes", "downvotes") or (voted_on and change.touches("deleted"))
    if moved and post.parent_id:
        yield VotesChanged(post_id=post.id, parent_id=post.parent_id)
    elif moved and post.visibility == "public":
        yield VotesChanged(post_id=post.id, community_id=post.community_id)


@route(Post, sends=[PublicPostChanged, ContributionChanged])
def post_came_or_went(change: Change[Post]) -> Iterator[Message]:
    if not change.touches("author_id", "deleted"):
        return
    post = change.new if change.created else change.old
    if post.visibility == "public" and not post.parent_id and not post.repost_of:
        yield PublicPostChanged(post_id=post.id, community_id=post.community_id)
    if not ids.profile_of(post.id):
        yield ContributionChanged(author_id=post.author_id, name=Contribution.of(post).key_name)
