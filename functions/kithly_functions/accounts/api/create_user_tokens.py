from kithly.features.accounts import lookup, sessions
from kithly.features.accounts.items import Session
from kithly.features.accounts.views import SessionView
from kithly_functions.http import Auth, endpoint


@endpoint("POST /v1/users/{user}/tokens", auth=Auth.SERVICE, writes=[Session])
def handler(user: lookup.UserRef) -> SessionView:
    """Start a session for a user

    Needs the service key. Hand the session to that user's client, which refreshes it as usual.
    """
    return sessions.start_for(lookup.required_id(user))
