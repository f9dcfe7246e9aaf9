from collections.abc import Iterator

from kithly.accounts.items import Profile
from kithly.events import webhooks
from kithly.graph.items import Pair
from kithly.http.items import Revocation
from kithly.notifications import acts
from kithly.notifications.items import Notification, Subscription
from kithly.notifications.messages import (
    NOTIFICATION_CREATED,
    Acted,
    PushNotification,
    SendNotification,
    SocketsInDoubt,
    SubscriptionChanged,
    Unshelve,
)
from kithly.posts.items import Post, Reaction
from kithly.runtime.messages import Message
from kithly.runtime.router import Change, route

pairs = route(Pair, sends=[Acted], announces=True)(acts.of_pair)
reactions = route(Reaction, sends=[Acted], announces=True)(acts.of_reaction)
posts = route(Post, sends=[Acted], announces=True)(acts.of_post)


@route(Notification, sends=[PushNotification, SendNotification], announces=True)
def notified(change: Change[Notification]) -> Iterator[Message]:
    if change.created and not change.new.repeated:
        user_id, notification_id = change.new.key_owner, change.new.id
        yield PushNotification(user_id=user_id, notification_id=notification_id)
        if webhooks.is_wanted(NOTIFICATION_CREATED):
            yield SendNotification(user_id=user_id, notification_id=notification_id)


@route(Pair, sends=[Unshelve])
def heard_again(change: Change[Pair]) -> Iterator[Message]:
    old, new = change.old, change.new
    if (old.muting or old.blocked) and not (new.muting or new.blocked):
        yield Unshelve(actor_id=new.other_id, user_id=new.actor_id)


@route(Profile, sends=[Unshelve])
def account_returned_or_ended(change: Change[Profile]) -> Iterator[Message]:
    old, new = change.old, change.new
    opened = (old.suspended and not new.suspended) or (old.private and not new.private)
    if opened or change.touches("deleted"):
        yield Unshelve(actor_id=new.id)


@route(Subscription, sends=[SubscriptionChanged])
def subscription_changed(change: Change[Subscription]) -> Iterator[Message]:
    yield SubscriptionChanged(user_id=change.new.key_owner, target_id=change.new.target_id)


@route(Revocation, sends=[SocketsInDoubt], announces=True)
def sessions_ended(change: Change[Revocation]) -> Iterator[Message]:
    if not change.removed:
        yield SocketsInDoubt(user_id=change.new.key_owner)


@route(Profile, sends=[SocketsInDoubt], announces=True)
def account_closed(change: Change[Profile]) -> Iterator[Message]:
    if change.touches("suspended", "deleted"):
        yield SocketsInDoubt(user_id=change.new.id)
