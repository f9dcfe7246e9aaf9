"""Finds the posts that the service key names by `ext:<id>`, and erases those names."""

import hashlib
from collections.abc import Sequence
from typing import Self

from pynamodb.attributes import UnicodeAttribute

from kithly.features.accounts.lookup import external_id_in
from kithly.model import Post
from kithly.platform import store
from kithly.platform.http.request import current_viewer
from kithly.platform.parallel import each
from kithly.platform.store import Item, Key, Write


class ExternalPostClaim(Item):
    """Finds the post with an external id. It outlasts the post, so it holds only the id's hash."""

    PARTITION, KIND, FACT = "EXTERNALPOST", "CLAIM", True

    post_id = UnicodeAttribute()
    author_id = UnicodeAttribute()

    @classmethod
    def key(cls, external_id: str) -> Key[Self]:
        return cls.at(hashlib.sha256(external_id.encode()).hexdigest())


class HeldPostClaim(Item):
    """Lists a claim under its author, where erasure finds it."""

    PARTITION, KIND, FACT = "POSTCLAIMS", "HELD", True


def claiming(external_id: str, post: Post) -> list[Write[Item]]:
    key = ExternalPostClaim.key(external_id)
    return [
        store.put(key.new(post_id=post.id, author_id=post.author_id), store.absent()),
        store.put(HeldPostClaim.key(post.author_id, key.owner).new()),
    ]


def release(page: Sequence[HeldPostClaim], _: bool) -> None:
    """Conditional, since a slow worker could otherwise delete the id's next claim."""
    each(
        lambda held: store.try_commit(
            store.delete(held.own_key, store.present()),
            store.delete(ExternalPostClaim.at(held.key_name)),
        ),
        page,
    )


def post_ids(references: Sequence[str]) -> list[str]:
    """Replaces each known external id, for the service key alone. All else is left as given."""
    viewer = current_viewer.get()
    if not (viewer and viewer.has_service_key):
        return list(references)
    keys = {
        reference: ExternalPostClaim.key(external_id)
        for reference in references
        if (external_id := external_id_in(reference))
    }
    claims = store.get_many(keys.values())
    found = {reference: claims[key].post_id for reference, key in keys.items() if key in claims}
    return [found.get(reference, reference) for reference in references]


def post_id(reference: str) -> str:
    return post_ids([reference])[0]
