from collections.abc import Iterator

from kithly.features.graph.items import RankedAccount, UserName
from kithly.features.graph.messages import PopularityChanged, UserNameChanged
from kithly.model import Profile
from kithly.platform.store import edges, rankings
from kithly_functions.jobs import Change, Message, job, route


@route(Profile, sends=[UserNameChanged])
def renamed(change: Change[Profile]) -> Iterator[Message]:
    for name in UserName.changed_names(change.old, change.new):
        yield UserNameChanged(user_id=change.new.id, name=name)


@route(Profile, sends=[PopularityChanged])
def popularity_changed(change: Change[Profile]) -> Iterator[Message]:
    if entries := RankedAccount.changed(change.old, change.new):
        yield PopularityChanged(user_id=change.new.id, entries=entries)


@job(UserNameChanged, writes=[UserName])
def settle_names(changes: list[UserNameChanged]) -> None:
    edges.reconcile(UserName.key(change.name, change.user_id) for change in changes)


@job(PopularityChanged, writes=[RankedAccount])
def rank_accounts(changes: list[PopularityChanged]) -> None:
    rankings.refile(RankedAccount, ((change.user_id, change.entries) for change in changes))
