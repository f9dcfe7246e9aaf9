"""What clients reach beside the API: presigned uploads and downloads, and the CDN."""

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from kithly.features.media.links import CACHE_CONTROL
from kithly.platform.bucket import SERVED
from kithly_local.bucket import signatures
from kithly_local.calls import AwsError
from kithly_local.cloud import CDN_PATH, S3_PATH
from kithly_local.services.s3 import S3

_ANY_ORIGIN = {"Access-Control-Allow-Origin": "*"}
_CDN_HEADERS = _ANY_ORIGIN | {"Cache-Control": CACHE_CONTROL, "X-Content-Type-Options": "nosniff"}


def routes(s3: S3) -> list[Route]:
    async def upload(request: Request) -> Response:
        fields = {"bucket": request.path_params["bucket"]}
        async with request.form() as form:
            for name, value in form.multi_items():
                if not isinstance(value, UploadFile):
                    fields[name.lower()] = value
                elif name == "file":  # S3 ignores the fields that follow the file.
                    signatures.check_upload(fields, value.size or 0)
                    await run_in_threadpool(s3.files.put, fields["key"], value.file)
                    return Response(status_code=204, headers=_ANY_ORIGIN)
        raise AwsError("InvalidArgument", "The form needs one file, in a field named file.")

    def download(request: Request) -> Response:
        target = (request.scope["raw_path"] + b"?" + request.scope["query_string"]).decode("latin1")
        signatures.check_download(f"http://{request.url.netloc}{target}")
        return send(request.path_params["key"], _ANY_ORIGIN)

    def cdn(request: Request) -> Response:
        signatures.check_link("/" + (path := request.path_params["path"]), request.query_params)
        return send(SERVED + path, _CDN_HEADERS)

    def preflight(_: Request) -> Response:
        allowed = {"Access-Control-Allow-Methods": "GET, POST", "Access-Control-Allow-Headers": "*"}
        return Response(headers=_ANY_ORIGIN | allowed)

    def send(key: str, headers: dict[str, str]) -> Response:
        if (file := s3.files.get(key)) is None:
            raise signatures.denial("There is no such file.")
        return FileResponse(s3.files.path(file), media_type=file.content_type, headers=headers)

    return [
        Route(S3_PATH + "/{bucket}", upload, methods=["POST"]),
        Route(S3_PATH + "/{bucket}/{key:path}", download),
        Route(S3_PATH + "/{path:path}", preflight, methods=["OPTIONS"]),
        Route(CDN_PATH + "/{path:path}", cdn),
    ]


def refuse(_: Request, error: Exception) -> Response:
    assert isinstance(error, AwsError)
    return Response(error.as_xml(), error.status, _ANY_ORIGIN, "application/xml")
