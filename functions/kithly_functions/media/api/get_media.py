from kithly.features.media import uploads, views
from kithly_functions.http import Request, endpoint


@endpoint("GET /v1/media/{id}")
def handler(request: Request, id: str) -> views.MediaView:
    """Read one of your uploads"""
    return views.render(uploads.owned(request.user_id, id))
