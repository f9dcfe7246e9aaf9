"""The hashtags and mentions that a post is stored with."""

from collections.abc import Sequence

from kithly.features.accounts import lookup
from kithly.features.posts import entities
from kithly.reading import ViewerLoader, visibility

MAX_HASHTAGS = MAX_MENTIONS = 30
"""Any more stay plain text, so that one long post cannot cause unbounded work."""

Mention = tuple[str, str]


def hashtags(title: str | None, text: str) -> Sequence[str]:
    return tuple(entities.hashtags(_joined(title, text))[:MAX_HASHTAGS])


def mentions(
    loader: ViewerLoader, title: str | None, text: str, earlier: Sequence[Mention] = ()
) -> Sequence[Mention]:
    """The named users whom the author can see. A name keeps the meaning that it had `earlier`."""
    names = entities.usernames(_joined(title, text))[:MAX_MENTIONS]
    known = {username.lower(): (user_id, username) for user_id, username in earlier}
    user_ids = lookup.user_ids(f"@{name}" for name in names if name not in known).values()
    loader.load(users=user_ids)
    for user_id in user_ids:
        if (profile := loader.profile(user_id)) and visibility.can_see_user(loader, user_id):
            known[profile.username.lower()] = (user_id, profile.username)
    return tuple(known[name] for name in names if name in known)


def _joined(title: str | None, text: str) -> str:
    return f"{title}\n{text}" if title else text
