"""Changing a community, and deleting it."""

from kithly.features.communities import fields, log, lookup, views
from kithly.features.communities.items import About, CommunityClaim
from kithly.model import Community
from kithly.platform import clock, store
from kithly.platform.http import Viewer, problems, unchanged
from kithly.platform.http.app_data import AppDataBody
from kithly.platform.store import Item, Write
from kithly.reading import ViewerLoader

_DELETE_REPEATS_FOR = clock.DAY


class CommunityChange(AppDataBody):
    description: fields.Description = unchanged()
    rules: fields.Rules = unchanged()
    private: bool = unchanged()


def edit(viewer: Viewer, community_id: str, body: CommunityChange) -> views.CommunityView:
    loader = ViewerLoader(viewer, fresh=True)
    views.load(loader, [community_id])
    community = lookup.moderated(loader, community_id)
    about = loader.get(About.key(community_id))
    changes = body.model_dump(exclude_unset=True)
    writes: list[Write[Item]] = []
    if changes.pop("private", community.private) != community.private:
        lookup.require_owner(loader, community_id)
        if community.private:
            raise problems.invalid(
                "private", "A private community cannot be made public.", "stays_private"
            )
        community.private = True
        close = Community.private.set(True)
        writes.append(store.update(community.own_key, close, when=store.present()))
    edits = {name: new for name, new in changes.items() if new != getattr(about, name, None)}
    if about and edits:
        actions = [getattr(About, name).set(new) for name, new in edits.items()]
        writes.append(store.update(about.own_key, *actions, when=store.present()))
        about.attribute_values.update(edits)
    if writes and not store.try_commit(*writes, log.record(viewer, community_id, "edit")):
        raise problems.not_found("community")
    return views.render(loader, community)


def delete(viewer: Viewer, community_id: str) -> None:
    """Hides it and frees its name. A tombstone stays, and a worker erases the rest."""
    loader = ViewerLoader(viewer)
    community = loader.load_community(community_id)
    if community and community.deleted and (viewer.id in community.owner_ids or viewer.is_admin()):
        return
    community = lookup.existing(loader, community_id)
    lookup.require_owner(loader, community_id)
    release = CommunityClaim.expires_at.set(clock.ttl_after(_DELETE_REPEATS_FOR))
    store.try_commit(
        store.update(
            community.own_key, Community.deleted.set(True), when=store.unset(Community.deleted)
        ),
        store.update(CommunityClaim.key(community.name), release, when=store.present()),
        store.delete(About.key(community_id)),
    )
