from collections.abc import Iterator

from kithly.posts.items import Post
from kithly.ranks.items import Contribution, Latest
from kithly.ranks.messages import ContributionChanged, PublicPostChanged, VotesChanged
from kithly.runtime.messages import Message
from kithly.runtime.router import Change, route


@route(Post, sends=[VotesChanged])
def votes_changed(change: Change[Post]) -> Iterator[Message]:
    post = change.last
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
    if Latest.keys_for(post):
        yield PublicPostChanged(post_id=post.id, community_id=post.community_id)
    for key in Contribution.keys_for(post):
        yield ContributionChanged(author_id=key.owner, name=key.name)
