from collections.abc import Iterator

from kithly import ids
from kithly.accounts.items import Profile
from kithly.feeds.messages import AuthorGrew, ProfilePostChanged
from kithly.posts.items import Post
from kithly.runtime.messages import Message
from kithly.runtime.router import Change, route
from kithly.settings import settings


@route(Post, sends=[ProfilePostChanged])
def profile_post_changed(change: Change[Post]) -> Iterator[Message]:
    if ids.profile_of(change.new.id) and change.touches("author_id", "deleted"):
        yield ProfilePostChanged(post_id=change.new.id)


@route(Profile, sends=[AuthorGrew])
def author_became_a_celebrity(change: Change[Profile]) -> Iterator[Message]:
    if change.old.followers < settings().celebrity_followers <= change.new.followers:
        yield AuthorGrew(author_id=change.new.id)
