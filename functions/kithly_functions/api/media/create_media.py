from kithly import bucket
from kithly.http.endpoint import endpoint
from kithly.http.items import IdempotencyClaim
from kithly.http.request import Request
from kithly.media import uploads
from kithly.media.items import Media
from kithly.media.views import MediaToUpload
from kithly.runtime.access import write_files


@endpoint(
    "POST /v1/media",
    refuses=[404],
    writes=[Media, IdempotencyClaim],
    also=[write_files(bucket.UPLOADS)],
)
def handler(request: Request, body: uploads.NewMedia) -> MediaToUpload:
    """Start an upload

    Send the file to `upload` within an hour, then read the media until it is no longer `pending`.
    """
    return uploads.announce(request, body)
