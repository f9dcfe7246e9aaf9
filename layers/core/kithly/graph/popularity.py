"""The public accounts with the most followers."""

from collections.abc import Iterable

from kithly import store
from kithly.accounts.items import Profile
from kithly.store import boards

_BY_FOLLOWERS = boards.Order("followers", lambda _id, followers, _: followers)
POPULAR = boards.Ranking("accounts", (_BY_FOLLOWERS,), capacity=250, shards=2)
_SIGNIFICANT_BITS = 4


def score(profile: Profile) -> int:
    """Followers, rounded down by up to an eighth, so that few follows cost a write here."""
    if profile.private or not profile.active:
        return 0
    dropped = max(profile.followers.bit_length() - _SIGNIFICANT_BITS, 0)
    return profile.followers >> dropped << dropped


def record(user_ids: Iterable[str]) -> None:
    def scores(wanted: set[str]) -> dict[str, boards.Counts]:
        profiles = store.get_many(map(Profile.key, wanted)).values()
        return {profile.id: (score(profile), 0) for profile in profiles}

    boards.record(((POPULAR, user_id) for user_id in user_ids), scores)


def most_followed() -> list[str]:
    (standings,) = boards.read([POPULAR], _BY_FOLLOWERS)
    return [user_id for _, user_id in standings.best_first()]
