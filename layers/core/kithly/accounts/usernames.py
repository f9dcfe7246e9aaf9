"""Usernames for people who did not choose one."""

import re
import secrets
import unicodedata
from collections.abc import Sequence

from kithly import store
from kithly.accounts import lookup
from kithly.accounts.items import UsernameClaim


def free_for(labels: Sequence[str]) -> dict[str, str]:
    """A username for each label. It may yet be taken by the time that it is claimed."""
    wanted = {label: _username_for(label) for label in labels}
    taken = set(store.get_many(map(UsernameClaim.key, wanted.values())))
    for label, username in wanted.items():
        if UsernameClaim.key(username) in taken:
            wanted[label] = f"{username[:23]}_{secrets.token_hex(3)}"
        taken.add(UsernameClaim.key(username))
    return wanted


def _username_for(label: str) -> str:
    if re.fullmatch(lookup.USERNAME_PATTERN, label) and label[0].isalpha():
        return label
    # A label may be an email, which must not be published.
    local_part = unicodedata.normalize("NFKD", label.lstrip("@").partition("@")[0])
    words = re.findall("[A-Za-z0-9]+", local_part.encode("ascii", "ignore").decode())
    return "_".join(["user", *words])[:30]
