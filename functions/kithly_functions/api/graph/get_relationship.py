from kithly import visibility
from kithly.accounts import lookup
from kithly.graph import views
from kithly.http import problems
from kithly.http.endpoint import endpoint
from kithly.http.request import Request
from kithly.scene import Scene


@endpoint("GET /v1/users/{user}/relationship")
def handler(request: Request, user: lookup.UserRef) -> views.Relationship:
    """Read what is between you and a user

    You can still read it for someone whom you have blocked.
    """
    user_id = lookup.required_id(user)
    scene = Scene(request.viewer).load(relationships=[user_id])
    if not visibility.can_see_relationship(scene, user_id):
        raise problems.not_found("user")
    return views.relationship(scene.pair(user_id), scene.pair_from(user_id))
