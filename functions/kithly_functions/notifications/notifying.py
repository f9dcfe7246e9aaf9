from collections.abc import Iterator

from kithly.features.notifications import acts, audiences
from kithly.features.notifications.items import Notification, Subscriber, Subscription, Topic
from kithly.features.notifications.messages import (
    ActionChanged,
    SubscriptionChanged,
    TellSubscribers,
)
from kithly.lifecycle.erase import stragglers
from kithly.model import Pair, Post, Reaction
from kithly_functions.jobs import Change, Message, job, route, single_job

pairs = route(Pair, sends=[ActionChanged], announces=True)(acts.of_pair)
reactions = route(Reaction, sends=[ActionChanged], announces=True)(acts.of_reaction)
posts = route(Post, sends=[ActionChanged], announces=True)(acts.of_post)


@route(Subscription, sends=[SubscriptionChanged])
def subscription_changed(change: Change[Subscription]) -> Iterator[Message]:
    yield SubscriptionChanged(user_id=change.new.key_owner, target_id=change.new.target_id)


@single_job(TellSubscribers, writes=[Topic, Notification], sends=[TellSubscribers])
def tell_subscribers(page: TellSubscribers) -> None:
    audiences.tell_subscribers(page)


@job(ActionChanged, writes=[Topic, Notification], sends=[TellSubscribers])
def notify(acts: list[ActionChanged]) -> None:
    audiences.tell(acts)


@job(SubscriptionChanged, writes=[Subscriber, Subscription])
def settle_subscriptions(changes: list[SubscriptionChanged]) -> None:
    stragglers.reconcile(Subscriber.key(change.target_id, change.user_id) for change in changes)
