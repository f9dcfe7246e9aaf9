"""Signing up and in with a password, and changing it."""

from kithly import store
from kithly.accounts import codes, lookup, passwords, profiles, sessions
from kithly.accounts.items import Code, EmailClaim, Password, Profile
from kithly.accounts.views import SessionView
from kithly.http import problems
from kithly.http.request import Request
from kithly.parallel import together
from kithly.settings import settings


def sign_up(request: Request, profile: Profile, password: str) -> SessionView:
    if settings().sign_up != "open":
        raise problems.forbidden("sign_up_closed", "Sign-up is closed.")
    request.wait_for_gate()  # Hashing is dear, so the limit comes first.
    claims, session = sessions.begin(profile.id, epoch=0)
    stored = store.put(passwords.hashed(profile.id, password))
    writes = [*profiles.creation(profile), stored, session]
    if settings().email_from:
        writes.append(store.put(codes.new(Code.for_confirming(profile.id), profile.email)))
    profiles.commit_claims(writes)
    return sessions.view(profile, claims)


def sign_in(request: Request, login: str, password: str) -> SessionView:
    # An unknown login takes the same steps, under the same limit, as a known one.
    user_id = _user_id(login) or f"unknown {login.lower()}"
    _, profile, stored, standing = together(
        lambda: passwords.count_attempt(request, user_id),
        lambda: store.get(Profile.key(user_id)),
        lambda: store.get(Password.key(user_id)),
        lambda: sessions.standing_of(user_id),
    )
    wrong = problems.unauthorized("wrong_credentials", "The login or the password is not right.")
    if not passwords.matches(stored, password) or not stored or not profile or profile.deleted:
        raise wrong
    if profile.suspended or standing.barred:  # The epoch may be newer than the profile.
        raise sessions.suspended()
    claims, session = sessions.begin(user_id, standing.epoch)
    if not store.try_commit(session, store.check(stored.own_key, Password.hash == stored.hash)):
        raise wrong
    return sessions.view(profile, claims)


def change_password(request: Request, current: str, new: str) -> SessionView:
    stored = passwords.confirm(request, current)
    epoch, end_others = sessions.end_all(request.standing)
    claims, session = sessions.begin(request.user_id, epoch)
    replacement = store.put(passwords.hashed(request.user_id, new), Password.hash == stored.hash)
    profile = profiles.current(request.user_id)
    store.commit(replacement, *end_others, session)
    return sessions.view(profile, claims)


def _user_id(login: str) -> str | None:
    if "@" not in login.removeprefix("@"):
        return lookup.user_id("@" + login.removeprefix("@"))
    claim = store.get(EmailClaim.key(login))
    return claim.user_id if claim else None
