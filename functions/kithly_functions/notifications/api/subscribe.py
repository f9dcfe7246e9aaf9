from kithly.features.notifications import subscriptions
from kithly.features.notifications.items import Subscriber, Subscription, SubscriptionKind
from kithly.features.notifications.subscriptions import SubscriptionView, TargetRef
from kithly_functions.http import Request, endpoint


@endpoint("PUT /v1/subscriptions/{kind}/{id}", refuses=[403], writes=[Subscription, Subscriber])
def handler(request: Request, kind: SubscriptionKind, id: TargetRef) -> SubscriptionView:
    """Subscribe

    You are notified of a user's or a community's new posts, or of a post's new comments.
    """
    return subscriptions.subscribe(request, kind, id)
