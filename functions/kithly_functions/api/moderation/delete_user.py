from kithly.accounts import lookup
from kithly.erasure import closing
from kithly.http.endpoint import Auth, endpoint


@endpoint("DELETE /v1/users/{user}", auth=Auth.ADMIN, refuses=[409], writes=closing.WRITES)
def handler(user: lookup.UserRef) -> None:
    """Delete a user's account

    For admins. It is hidden and its tokens end at once, and then everything in it is erased. This
    cannot be undone. The last admin stays.
    """
    closing.close(lookup.required_id(user))
