"""Changing a community, and deleting it."""

from kithly import clock, store
from kithly.communities import fields, log, lookup, views
from kithly.communities.items import About, Community, CommunityClaim
from kithly.http import problems
from kithly.http.request import Viewer
from kithly.http.schema import Body, unchanged
from kithly.scene import Scene
from kithly.store import Item, Write

_DELETE_REPEATS_FOR = clock.DAY


class CommunityChange(Body):
    description: fields.Description = unchanged()
    rules: fields.Rules = unchanged()
    private: bool = unchanged()


def edit(viewer: Viewer, community_id: str, body: CommunityChange) -> views.CommunityView:
    scene = Scene(viewer, fresh=True)
    views.load(scene, [community_id])
    community = lookup.moderated(scene, community_id)
    about = scene.get(About.key(community_id))
    changes = body.model_dump(exclude_unset=True)
    writes: list[Write[Item]] = []
    if changes.pop("private", community.private) != community.private:
        lookup.require_owner(scene, community_id)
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
    return views.render(scene, community)


def delete(viewer: Viewer, community_id: str) -> None:
    """Hides it and frees its name. A tombstone stays, and `sweeping` takes the rest."""
    scene = Scene(viewer)
    community = scene.load_community(community_id)
    if community and community.deleted and (viewer.id in community.owner_ids or viewer.is_admin()):
        return
    community = lookup.existing(scene, community_id)
    lookup.require_owner(scene, community_id)
    release = CommunityClaim.expires_at.set(clock.ttl_after(_DELETE_REPEATS_FOR))
    store.try_commit(
        store.update(
            community.own_key, Community.deleted.set(True), when=store.unset(Community.deleted)
        ),
        store.update(CommunityClaim.key(community.name), release, when=store.present()),
        store.delete(About.key(community_id)),
    )
