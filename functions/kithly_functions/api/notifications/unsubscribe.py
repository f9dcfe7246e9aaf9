from kithly.http.endpoint import endpoint
from kithly.http.request import Request
from kithly.notifications import subscriptions
from kithly.notifications.items import Subscriber, Subscription, SubscriptionKind


@endpoint("DELETE /v1/subscriptions/{kind}/{id}", writes=[Subscription, Subscriber])
def handler(request: Request, kind: SubscriptionKind, id: subscriptions.TargetRef) -> None:
    """Unsubscribe

    Succeeds whether or not there was anything to undo.
    """
    subscriptions.unsubscribe(request.user_id, kind, id)
