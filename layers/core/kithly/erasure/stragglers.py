"""Facts whose reverse edges reach a deleted account's partitions after its sweep has passed."""

from collections.abc import Iterable

from kithly import ids, store
from kithly.accounts.items import Profile
from kithly.communities.sweeping import delete_facts
from kithly.store import edges


def reconcile(keys: Iterable[edges.EdgeKey]) -> None:
    """`edges.reconcile`, for the edges by which erasure finds facts.

    The owner is read after the edge is written: either the sweep sees the edge, or this sees the
    deletion.
    """
    edges.reconcile(keys := list(keys))
    owners = store.get_many(Profile.key(key.owner) for key in keys if ids.is_id(key.owner))
    deleted = {owner.id for owner in owners.values() if owner.deleted}
    delete_facts(store.get_many(key for key in keys if key.owner in deleted))
