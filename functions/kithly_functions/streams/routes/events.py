from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from kithly.accounts.items import Profile
from kithly.communities.items import Community, Membership
from kithly.events import changes, webhooks
from kithly.events.messages import Happened, SendEvent
from kithly.graph.items import Pair
from kithly.posts.items import Post, Reaction
from kithly.runtime.messages import Message
from kithly.runtime.router import Change, Route, route
from kithly.store import Item

T = TypeVar("T", bound=Item)


def _publishing(model: type[T], events_of: Callable[[Change[T]], Iterable[Happened]]) -> Route:
    @route(model, sends=[Happened, SendEvent], announces=True)
    def publish(change: Change[T]) -> Iterator[Message]:
        for event in events_of(change):
            yield event
            if not event.imported and webhooks.is_wanted(event.type):
                yield SendEvent(event=event)

    return publish


pairs = _publishing(Pair, changes.of_pair)
reactions = _publishing(Reaction, changes.of_reaction)
posts = _publishing(Post, changes.of_post)
memberships = _publishing(Membership, changes.of_membership)
communities = _publishing(Community, changes.of_community)
profiles = _publishing(Profile, changes.of_profile)
