"""Profiles, sessions, suspension and deletion."""

from tests.simulation import model
from tests.simulation.history import REFUSED
from tests.simulation.model import SERVICE
from tests.simulation.operations.base import Write, operation

SIGNED_OUT = -1
"""The state of a session: no account has this epoch."""


def sign_in(session):
    def effect(facts, _):
        return facts[session.person].epoch if model.is_active(facts, session.person) else REFUSED

    return Write(SERVICE, f"POST /v1/users/{session.person.id}/tokens", session, effect)


@operation(0.3)
def sign_out(cast):
    return Write(cast.me, "DELETE /v1/sessions/current", cast.me.session, lambda *_: SIGNED_OUT)


@operation(0.5)
def rename(cast):
    name = cast.new_name("name")

    def effect(facts, account):
        return REFUSED if account.deleted else account._replace(display_name=name)

    return Write(cast.other, "PATCH /v1/me", cast.other, effect, {"display_name": name})


def _set_standing(person, suspended):
    def effect(facts, account):
        if account.deleted:
            return REFUSED
        epoch = account.epoch + (suspended and not account.suspended)
        return account._replace(suspended=suspended, epoch=epoch)

    return Write(SERVICE, f"PATCH /v1/users/{person.id}", person, effect, {"suspended": suspended})


@operation(0.25)
def suspend(cast):
    return _set_standing(cast.other, suspended=True)


@operation(1.2)
def reinstate(cast):
    return _set_standing(cast.other, suspended=False)


@operation(0.15)
def delete_account(cast):
    person = cast.other

    def effect(facts, account):
        return account._replace(display_name=person.name, deleted=True)

    actor, path = cast.chance.choice([(person, "/v1/me"), (SERVICE, f"/v1/users/{person.id}")])
    return Write(actor, f"DELETE {path}", person, effect, reaches_far=True)
