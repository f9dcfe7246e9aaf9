"""The public accounts with the most followers."""

from kithly.graph.items import BY_FOLLOWERS, POPULAR
from kithly.http import walks
from kithly.http.served import Served

_LISTED = 250


def most_followed() -> list[str]:
    return walks.best(POPULAR, BY_FOLLOWERS, Served(), _LISTED)
