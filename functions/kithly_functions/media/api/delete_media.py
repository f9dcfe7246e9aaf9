from kithly.features.media import uses
from kithly.features.media.items import Media
from kithly.model import Community, Post, Profile
from kithly_functions.http import Request, endpoint


@endpoint("DELETE /v1/media/{id}", writes=[Media, Post, Profile, Community])
def handler(request: Request, id: str) -> None:
    """Delete one of your uploads

    It is taken off the posts and communities that show it, and off your profile.
    """
    uses.delete(request.user_id, id)
