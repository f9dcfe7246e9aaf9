"""Argon2id password hashes."""

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from kithly.features.accounts.items import Password
from kithly.platform import store
from kithly.platform.http import Request, gate, problems

# OWASP's minimum. One lane, since a function has one core.
_hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


def hashed(user_id: str, password: str) -> Password:
    return Password.key(user_id).new(hash=_hasher.hash(password))


def matches(stored: Password | None, password: str) -> bool:
    if stored is None:
        _hasher.hash(password)  # Takes as long, so timing does not tell who has an account.
        return False
    try:
        return _hasher.verify(stored.hash, password)
    except VerifyMismatchError:
        return False


def confirm(request: Request, password: str) -> Password:
    """Makes a signed-in caller prove their password. Only this session can spend its guesses."""
    session = gate.stranger("password", request.session.session_id)
    attempt = request.count_against(session, gate.Limit.SIGN_INS)
    stored = store.get(Password.key(request.user_id))
    if not matches(stored, password) or stored is None:
        raise problems.forbidden("wrong_password", "The password is not right.")
    gate.refund(attempt)
    return stored
