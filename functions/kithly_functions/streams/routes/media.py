from collections.abc import Iterator

from kithly.accounts.items import Profile
from kithly.media.items import AVATAR, Media, id_of
from kithly.media.messages import MediaRemoved, UseEnded
from kithly.posts.items import Post
from kithly.runtime.messages import Message
from kithly.runtime.router import Change, route


@route(Media, sends=[MediaRemoved])
def media_deleted_or_expired(change: Change[Media]) -> Iterator[Message]:
    if change.removed:
        yield MediaRemoved(media_id=change.old.id)


@route(Post, sends=[UseEnded])
def post_lost_its_media(change: Change[Post]) -> Iterator[Message]:
    for attachment in change.old.media:
        if attachment not in change.new.media:
            yield UseEnded(media_id=id_of(change.old.author_id, attachment.file), use=change.old.id)


@route(Profile, sends=[UseEnded])
def avatar_replaced(change: Change[Profile]) -> Iterator[Message]:
    if change.old.avatar and change.touches("avatar"):
        yield UseEnded(media_id=id_of(change.old.id, change.old.avatar), use=AVATAR)
