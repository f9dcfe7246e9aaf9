from kithly.notifications import shelving
from kithly.notifications.items import Notification, Shelved
from kithly.notifications.messages import ShelveHidden, Unshelve
from kithly.runtime.worker import job


@job(ShelveHidden, writes=[Notification, Shelved], sends=[ShelveHidden])
def shelve_hidden(pages: list[ShelveHidden]) -> None:
    for page in pages:
        shelving.shelve(page)


@job(Unshelve, writes=[Notification, Shelved], sends=[Unshelve])
def unshelve(pages: list[Unshelve]) -> None:
    for page in pages:
        shelving.unshelve(page)
