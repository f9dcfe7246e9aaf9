from collections.abc import Iterator

from kithly.lifecycle import registry
from kithly.lifecycle.erase import accounts, stages
from kithly.lifecycle.erase.items import Erasure
from kithly.lifecycle.erase.messages import ContinueErasure, EraseAccount, SweepCommunity
from kithly.model import Community, Profile
from kithly_functions.jobs import Change, Message, route, send, single_job

_FEATURES = registry.declared()
_FOR_ACCOUNTS = [grant for stage in _FEATURES.account_stages for grant in stage.grants]
_FOR_COMMUNITIES = [grant for stage in _FEATURES.community_stages for grant in stage.grants]


@route(Profile, sends=[EraseAccount])
def account_deleted(change: Change[Profile]) -> Iterator[Message]:
    if change.new.deleted and not change.old.deleted:
        yield EraseAccount(user_id=change.new.id)


@single_job(EraseAccount, writes=[Erasure], sends=[ContinueErasure], also=_FOR_ACCOUNTS)
def erase_account(account: EraseAccount) -> None:
    accounts.begin(account.user_id)


@single_job(ContinueErasure, writes=[Erasure], sends=[ContinueErasure], also=_FOR_ACCOUNTS)
def continue_erasure(account: ContinueErasure) -> None:
    accounts.resume(account.user_id)


@route(Community, sends=[SweepCommunity])
def community_deleted(change: Change[Community]) -> Iterator[Message]:
    if change.new.deleted and not change.old.deleted:
        yield SweepCommunity(community_id=change.new.id)


@single_job(SweepCommunity, sends=[SweepCommunity], also=_FOR_COMMUNITIES)
def sweep_community(page: SweepCommunity) -> None:
    if place := stages.advance(_FEATURES.community_stages, page.community_id, page.place):
        send([SweepCommunity(community_id=page.community_id, place=place)])
