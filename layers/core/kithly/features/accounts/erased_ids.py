"""Takes a deleted account's external id out of the table, with any username that was made from it.

Format 1 kept both after a deletion. `scrub` removes those from the table, and `without_leftovers`
keeps them out of a backup that is taken first.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from kithly.features.accounts import usernames
from kithly.features.accounts.items import ErasedExternalId, ExternalIdClaim, UsernameClaim
from kithly.model import Profile
from kithly.platform import clock, store
from kithly.platform.store import Item, Write
from kithly.platform.store.model import Wire, model_of

WRITES = (Profile, UsernameClaim, ExternalIdClaim, ErasedExternalId)

_ITEMS_AT_ONCE = 1000


class IdErasure(NamedTuple):
    username: str
    """What the profile's tombstone may keep."""
    writes: list[Write[Item]]


def id_erasure(profile: Profile, external_id: str | None) -> IdErasure:
    if external_id is None:
        return IdErasure(profile.username, [])
    writes: list[Write[Item]] = [
        store.delete(ExternalIdClaim.key(external_id), ExternalIdClaim.user_id == profile.id),
        store.put(_marker(external_id)),
    ]
    if (username := _kept_username(profile, external_id)) != profile.username:
        is_theirs = store.absent() | (UsernameClaim.user_id == profile.id)
        writes.append(store.delete(UsernameClaim.key(profile.username), is_theirs))
    return IdErasure(username, writes)


def forget(tombstone: Profile, external_id: str) -> None:
    username, writes = id_erasure(tombstone, external_id)
    renaming = store.update(tombstone.own_key, Profile.username.set(username), when=store.present())
    store.try_commit(renaming, *writes)


def is_erased(external_id: str | None) -> bool:
    return external_id is not None and store.get(ErasedExternalId.key(external_id)) is not None


def scrub(page: Sequence[Wire]) -> None:
    claims = [ExternalIdClaim.from_wire(wire) for wire in page if _is_external_claim(wire)]
    owners = store.get_many(Profile.key(claim.user_id) for claim in claims)
    for claim in claims:
        if (owner := owners.get(Profile.key(claim.user_id))) and owner.deleted:
            forget(owner, claim.key_owner)


def without_leftovers(wires: Iterable[Wire]) -> Iterator[Wire]:
    """The table as `scrub` would leave it. Deleted accounts' profiles and names come last."""
    held: dict[str, list[Wire]] = {}
    external_ids: dict[str, str] = {}
    remaining = iter(wires)
    while batch := list(islice(remaining, _ITEMS_AT_ONCE)):
        owner_ids = [_owner_id(wire) for wire in batch]
        owners = store.get_many(Profile.key(each) for each in owner_ids if each).values()
        deleted = {owner.id for owner in owners if owner.deleted}
        for wire, owner_id in zip(batch, owner_ids, strict=True):
            if owner_id is None or owner_id not in deleted:
                yield wire
            elif model_of(wire) is ExternalIdClaim:
                external_ids[owner_id] = ExternalIdClaim.from_wire(wire).key_owner
            else:
                held.setdefault(owner_id, []).append(wire)
    yield from (_marker(external_id).to_wire() for external_id in external_ids.values())
    for owner_id, items in held.items():
        for wire in items:
            yield from _scrubbed(wire, external_ids.get(owner_id))


def _is_external_claim(wire: Wire) -> bool:
    return model_of(wire) is ExternalIdClaim and _owner_id(wire) is not None


def _owner_id(wire: Wire) -> str | None:
    """Of the items that may be a deleted account's leftovers."""
    model = model_of(wire)
    if model in (ExternalIdClaim, UsernameClaim):
        return wire.get("user_id", {}).get("S")  # A damaged item must not stop a backup.
    return (
        Profile.from_wire({"pk": wire["pk"]}).id if model is Profile and "deleted" in wire else None
    )


def _scrubbed(wire: Wire, external_id: str | None) -> Iterator[Wire]:
    if external_id is None:
        yield wire
    elif model_of(wire) is Profile:
        yield wire | {"username": {"S": _kept_username(Profile.from_wire(wire), external_id)}}
    elif not usernames.may_reveal(UsernameClaim.from_wire(wire).key_owner, external_id):
        yield wire


def _kept_username(profile: Profile, external_id: str) -> str:
    reveals = usernames.may_reveal(profile.username, external_id)
    return f"deleted_{profile.id}" if reveals else profile.username


def _marker(external_id: str) -> ErasedExternalId:
    return ErasedExternalId.key(external_id).new(erased_at=clock.now())
