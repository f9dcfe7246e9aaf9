from kithly.http.endpoint import endpoint
from kithly.http.request import Request
from kithly.notifications import subscriptions
from kithly.notifications.items import Subscriber, Subscription, SubscriptionKind
from kithly.notifications.subscriptions import SubscriptionView, TargetRef


@endpoint("PUT /v1/subscriptions/{kind}/{id}", refuses=[403], writes=[Subscription, Subscriber])
def handler(request: Request, kind: SubscriptionKind, id: TargetRef) -> SubscriptionView:
    """Subscribe

    You are notified of a user's or a community's new posts, or of a post's new comments.
    """
    return subscriptions.subscribe(request, kind, id)
