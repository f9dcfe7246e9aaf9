"""Harm done to the table behind the stream's back."""

from kithly.lifecycle.upkeep import inspecting
from kithly.platform.store.edges import Counted
from kithly.platform.store.model import model_of
from kithly_local.calls import AwsError
from kithly_local.table.storage import address_of

DERIVED = {model for model in inspecting.REPAIRED if not model.FACT}


def stored(world, *kinds):
    return [wire for wire in world.runtime.table.items() if model_of(wire).__name__ in kinds]


def remove(world, wires):
    for wire in wires:
        world.runtime.table.storage._set(address_of(wire), None)


def write(world, *wires):
    world.runtime.table.storage.load(wires)


def alter(world, key, **typed):
    write(world, world.runtime.table.storage.get((key.pk, key.sk)) | typed)


def number(value):
    return {"N": str(value)}


def delete_all_that_is_derived(world):
    """Every item that is not a fact, and every count."""
    wires = world.runtime.table.items()
    remove(world, [wire for wire in wires if not model_of(wire).FACT])
    for wire in wires:
        if issubclass(model := model_of(wire), Counted):
            counts = model.from_wire(wire).held_counts()
            write(world, {name: wire[name] for name in wire if name not in counts})


def lose_the_stream(world):
    backlog = world.runtime.backlog
    backlog.remove(backlog.due("stream"))


def refuse(call, proceed):
    """A failure that nothing retries, short of delivering the message again."""
    raise AwsError("ResourceNotFoundException")
