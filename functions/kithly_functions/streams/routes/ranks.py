from collections.abc import Iterator

from kithly.accounts.items import Profile
from kithly.communities.items import Community
from kithly.posts.items import Post
from kithly.ranks.items import Contribution, RankedPost
from kithly.ranks.messages import ContributionChanged, PublicPostChanged, Relist, VotesChanged
from kithly.runtime.messages import Message
from kithly.runtime.router import Change, route


@route(Post, sends=[VotesChanged])
def votes_changed(change: Change[Post]) -> Iterator[Message]:
    old, new = change.old, change.new
    # A suspended author's comment is withheld only while it has no replies.
    branched = new.parent_id and bool(old.branches) != bool(new.branches)
    if (entries := RankedPost.changed(old, new)) or (branched and RankedPost.keys_for(new)):
        yield VotesChanged(post_id=new.id, entries=entries)


@route(Post, sends=[PublicPostChanged, ContributionChanged])
def post_came_or_went(change: Change[Post]) -> Iterator[Message]:
    if not change.touches("author_id", "deleted", "removed"):
        return
    post = change.last
    if post.visibility == "public" and not post.parent_id and not post.repost_of:
        yield PublicPostChanged(post_id=post.id)
    if change.touches("author_id", "deleted"):
        for key in Contribution.keys_for(post):
            yield ContributionChanged(author_id=key.owner, name=key.name)


@route(Profile, sends=[Relist])
def author_hidden_or_shown(change: Change[Profile]) -> Iterator[Message]:
    if not change.created and change.touches("private", "suspended", "deleted"):
        yield Relist(source="profile", owner_id=change.new.id)
    if not change.created and change.touches("suspended", "deleted"):
        yield Relist(source="contributions", owner_id=change.new.id)


@route(Community, sends=[Relist])
def community_hidden(change: Change[Community]) -> Iterator[Message]:
    if not change.created and change.touches("private", "deleted"):
        yield Relist(source="community", owner_id=change.new.id)
