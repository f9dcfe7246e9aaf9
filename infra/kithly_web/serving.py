"""Serves the files in `static/`: a client of the public API, which is never deployed."""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route
from starlette.staticfiles import StaticFiles

_FILES = Path(__file__).with_name("static")
_REVALIDATE = {"Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"}


def routes() -> list[Route]:
    files = StaticFiles(directory=_FILES)

    def page(request: Request) -> Response:
        policy = _policy(media_origin="http://{}:{}".format(*request.scope["server"]))
        headers = _REVALIDATE | {"Content-Security-Policy": policy}
        return FileResponse(_FILES / "index.html", headers=headers)

    async def asset(request: Request) -> Response:
        response = await files.get_response(request.path_params["path"], request.scope)
        response.headers.update(_REVALIDATE)
        return response

    return [Route("/", page), Route("/_web/{path:path}", asset)]


def _policy(media_origin: str) -> str:
    """Signed URLs name the server by its address, even where the page says `localhost`."""
    return "; ".join(
        [
            "default-src 'none'",
            "script-src 'self'",
            "style-src 'self'",
            f"img-src 'self' blob: {media_origin}",
            f"media-src {media_origin}",
            f"connect-src 'self' {media_origin}",
            "base-uri 'none'",
            "form-action 'none'",
            "frame-ancestors 'none'",
            # With these two, the browser refuses to turn any string into markup.
            "require-trusted-types-for 'script'",
            "trusted-types 'none'",
        ]
    )
