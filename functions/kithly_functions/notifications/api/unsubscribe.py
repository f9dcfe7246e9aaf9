from kithly.features.notifications import subscriptions
from kithly.features.notifications.items import Subscriber, Subscription, SubscriptionKind
from kithly_functions.http import Request, endpoint


@endpoint("DELETE /v1/subscriptions/{kind}/{id}", writes=[Subscription, Subscriber])
def handler(request: Request, kind: SubscriptionKind, id: subscriptions.TargetRef) -> None:
    """Unsubscribe

    Succeeds whether or not there was anything to undo.
    """
    subscriptions.unsubscribe(request.user_id, kind, id)
