"""Steps that the graph's tests share."""

from kithly.model.profiles import Profile
from kithly.platform import store
from kithly_cli.importing import connections
from kithly_cli.target import Target


def befriend(one, *others):
    for other in others:
        one.put(f"/v1/users/{other.id}/friend")
        other.put(f"/v1/users/{one.id}/friend")


def block(one, other):
    return one.put(f"/v1/users/{other.id}/block")


def between(one, other):
    """The names of what is true of the relationship."""
    return {name for name, on in one.get(f"/v1/users/{other.id}/relationship").json.items() if on}


def set_profile(user, **values):
    actions = (getattr(Profile, name).set(value) for name, value in values.items())
    store.commit(store.update(Profile.key(user.id), *actions, when=store.present()))


def load(world, people, edges, kind, *, held=True):
    """Imports edges, given as positions in `people`."""
    user_ids = {str(number): each.id for number, each in enumerate(people)}
    planned = connections.plan([(str(a), str(b)) for a, b in edges], kind, undirected=False)
    target = Target(world.runtime.pump.drain, world.runtime if held else None)
    return connections.write(planned, kind, user_ids, target)
