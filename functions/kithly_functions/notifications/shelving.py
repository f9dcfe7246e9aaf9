from collections.abc import Iterator

from kithly.features.notifications import shelving
from kithly.features.notifications.items import Notification, Shelved
from kithly.features.notifications.messages import ShelveHidden, Unshelve
from kithly.model import Pair, Profile
from kithly_functions.jobs import Change, Message, route, single_job


@route(Pair, sends=[Unshelve])
def unmuted_or_unblocked(change: Change[Pair]) -> Iterator[Message]:
    old, new = change.old, change.new
    if (old.muting or old.blocked) and not (new.muting or new.blocked):
        yield Unshelve(actor_id=new.other_id, user_id=new.actor_id)


@route(Profile, sends=[Unshelve])
def account_returned_or_ended(change: Change[Profile]) -> Iterator[Message]:
    old, new = change.old, change.new
    opened = (old.suspended and not new.suspended) or (old.private and not new.private)
    if opened or change.touches("deleted"):
        yield Unshelve(actor_id=new.id)


@single_job(ShelveHidden, writes=[Notification, Shelved], sends=[ShelveHidden])
def shelve_hidden(page: ShelveHidden) -> None:
    shelving.shelve(page)


@single_job(Unshelve, writes=[Notification, Shelved], sends=[Unshelve])
def unshelve(page: Unshelve) -> None:
    shelving.unshelve(page)
