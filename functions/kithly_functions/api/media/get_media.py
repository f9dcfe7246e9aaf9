from kithly.http.endpoint import endpoint
from kithly.http.request import Request
from kithly.media import uploads, views


@endpoint("GET /v1/media/{id}")
def handler(request: Request, id: str) -> views.MediaView:
    """Read one of your uploads"""
    return views.render(uploads.owned(request.user_id, id))
