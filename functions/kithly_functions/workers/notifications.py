from kithly.erasure import stragglers
from kithly.notifications import announcing, audiences, connections
from kithly.notifications.items import (
    Connection,
    ConnectionOwner,
    Notification,
    Subscriber,
    Subscription,
    Topic,
)
from kithly.notifications.messages import (
    Acted,
    PushNotification,
    SocketsInDoubt,
    SubscriptionChanged,
    TellSubscribers,
)
from kithly.runtime import sockets
from kithly.runtime.access import link_to_media
from kithly.runtime.worker import Worker, job


@job(Acted, writes=[Topic, Notification], sends=[TellSubscribers])
def notify(acts: list[Acted]) -> None:
    audiences.tell(acts)


@job(SubscriptionChanged, writes=[Subscriber, Subscription])
def settle_subscriptions(changes: list[SubscriptionChanged]) -> None:
    stragglers.reconcile(Subscriber.key(change.target_id, change.user_id) for change in changes)


@job(
    PushNotification, writes=[Connection, ConnectionOwner], also=[sockets.MANAGE, *link_to_media()]
)
def push(messages: list[PushNotification]) -> None:
    announcing.push(messages)


@job(SocketsInDoubt, writes=[Connection, ConnectionOwner], also=[sockets.MANAGE])
def close_sockets(changes: list[SocketsInDoubt]) -> None:
    for change in changes:
        connections.close_ended(change.user_id)


handler = Worker(notify, settle_subscriptions, push, close_sockets, memory_mb=512)
