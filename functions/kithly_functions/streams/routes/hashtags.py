from collections.abc import Iterator

from kithly.accounts.items import Profile
from kithly.communities.items import Community
from kithly.hashtags.items import RankedTag, TagCount, listed_tags
from kithly.hashtags.messages import RecountAuthor, RecountCommunity, TagCounted, TagsChanged
from kithly.posts.items import Post
from kithly.runtime.messages import Message
from kithly.runtime.router import Change, route


@route(Post, sends=[TagsChanged])
def tags_changed(change: Change[Post]) -> Iterator[Message]:
    if not change.touches("hashtags", "removed"):
        return
    post = change.last
    if tags := listed_tags(change.old).keys() ^ listed_tags(change.new).keys():
        yield TagsChanged(post_id=post.id, author_id=post.author_id, tags=tuple(sorted(tags)))


@route(Profile, sends=[RecountAuthor])
def authors_reach_changed(change: Change[Profile]) -> Iterator[Message]:
    if change.touches("private", "suspended", "deleted"):
        yield RecountAuthor(author_id=change.new.id)


@route(Community, sends=[RecountCommunity])
def community_turned_private(change: Change[Community]) -> Iterator[Message]:
    if change.new.private and not change.old.private and not change.created:
        yield RecountCommunity(community_id=change.new.id)


@route(TagCount, sends=[TagCounted])
def tag_counted(change: Change[TagCount]) -> Iterator[Message]:
    if entries := RankedTag.changed(change.old, change.new):
        yield TagCounted(tag=change.new.tag, entries=entries)
