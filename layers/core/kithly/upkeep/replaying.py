"""Sends facts through the stream's routes as if just created, for the work that no check sees:
the clean-up after a deletion, a switch to pull, a community's kin.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from kithly import clock, store
from kithly.accounts import erased_ids
from kithly.communities.items import Kin
from kithly.communities.messages import FindKin
from kithly.feeds.messages import ProfilePostChanged
from kithly.graph.messages import FollowChanged, ListingChanged
from kithly.posts.messages import ReactionChanged
from kithly.runtime.messages import Message, send
from kithly.runtime.router import Change, Route
from kithly.store import Item, boards
from kithly.store.model import Wire, model_of
from kithly.upkeep.schema import MALFORMED

Routes = Mapping[type[Item], Sequence[Route]]

_ALREADY_CHECKED = (FollowChanged, ListingChanged, ReactionChanged, ProfilePostChanged)
"""The checks have done all that these would. The last would also push old posts to timelines."""


def replayable(routes: Routes) -> Routes:
    return {
        model: [route for route in of_model if not route.announces]
        for model, of_model in routes.items()
        if model.FACT
    }


def sent_by(routes: Routes) -> list[type[Message]]:
    declared = (kind for of_model in routes.values() for one in of_model for kind in one.sends)
    return [FindKin, *(kind for kind in declared if kind not in _ALREADY_CHECKED)]


def replay(wires: Sequence[Wire], routes: Routes) -> None:
    erased_ids.scrub(wires)
    messages: list[Message] = []
    for wire in wires:
        with suppress(*MALFORMED):  # The checks have named it.
            messages += _messages(wire, routes)
    send(message for message in messages if not isinstance(message, _ALREADY_CHECKED))


def _messages(wire: Wire, routes: Routes) -> Iterator[Message]:
    model = model_of(wire)
    if model is Kin:
        # It comes from a sample, so it cannot be compared. It is made due, and found again.
        key = Kin.from_wire(wire).own_key
        store.try_commit(store.update(key, Kin.found_at.remove(), when=store.present()))
        yield FindKin(community_id=key.owner)
    elif model and issubclass(model, boards.Packed):
        store.commit(store.delete(model.from_wire(wire).own_key))  # Its ids have all been filed.
    elif model and model in routes:
        fact = model.from_wire(wire)
        blank = model.from_wire(fact.own_key.to_wire())
        change = Change(blank, fact, created=True, removed=False, id="replay", at=clock.now())
        for route in routes[model]:
            yield from route.messages(change)
