from kithly.accounts.items import Profile
from kithly.http.endpoint import endpoint
from kithly.http.request import Request
from kithly.media import uses
from kithly.media.items import Media
from kithly.posts.items import Post


@endpoint("DELETE /v1/media/{id}", writes=[Media, Post, Profile])
def handler(request: Request, id: str) -> None:
    """Delete one of your uploads

    It is taken off the posts that show it, and off your profile.
    """
    uses.delete(request.user_id, id)
