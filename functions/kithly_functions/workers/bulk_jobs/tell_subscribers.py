from kithly.notifications import audiences
from kithly.notifications.items import Notification, Topic
from kithly.notifications.messages import TellSubscribers
from kithly.runtime.worker import job


@job(TellSubscribers, writes=[Topic, Notification], sends=[TellSubscribers])
def tell_subscribers(pages: list[TellSubscribers]) -> None:
    for page in pages:
        audiences.tell_subscribers(page)
