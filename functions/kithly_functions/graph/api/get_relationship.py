from kithly.features.accounts import lookup
from kithly.features.graph import views
from kithly.platform.http import problems
from kithly.reading import ViewerLoader, visibility
from kithly_functions.http import Request, endpoint


@endpoint("GET /v1/users/{user}/relationship")
def handler(request: Request, user: lookup.UserRef) -> views.Relationship:
    """Read what is between you and a user

    You can still read it for someone whom you have blocked.
    """
    user_id = lookup.required_id(user)
    loader = ViewerLoader(request.viewer).load(relationships=[user_id])
    if not visibility.can_see_relationship(loader, user_id):
        raise problems.not_found("user")
    return views.relationship(loader.pair(user_id), loader.pair_from(user_id))
