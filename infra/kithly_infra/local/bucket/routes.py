"""What clients reach without going through the API: presigned uploads and downloads."""

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from kithly_infra.local.bucket import signatures
from kithly_infra.local.calls import AwsError
from kithly_infra.local.cloud import S3_PATH
from kithly_infra.local.services.s3 import S3

_ANY_ORIGIN = {"Access-Control-Allow-Origin": "*"}


def routes(s3: S3) -> list[Route]:
    async def upload(request: Request) -> Response:
        fields = {"bucket": request.path_params["bucket"]}
        async with request.form() as form:
            for name, value in form.multi_items():
                if not isinstance(value, UploadFile):
                    fields[name.lower()] = value
                elif name == "file":  # S3 ignores the fields that follow the file.
                    signatures.check_upload(fields, value.size or 0)
                    await run_in_threadpool(s3.put, fields["key"], value.file)
                    return Response(status_code=204, headers=_ANY_ORIGIN)
        raise AwsError("InvalidArgument", "The form needs one file, in a field named file.")

    def download(request: Request) -> Response:
        target = (request.scope["raw_path"] + b"?" + request.scope["query_string"]).decode("latin1")
        signatures.check_download(f"http://{request.url.netloc}{target}")
        return send(request.path_params["key"])

    def send(key: str) -> Response:
        if (file := s3.files.get(key)) is None:
            raise signatures.denial("There is no such file.")
        return FileResponse(s3.files.path(file), media_type=file.content_type, headers=_ANY_ORIGIN)

    return [
        Route(S3_PATH + "/{bucket}", upload, methods=["POST"]),
        Route(S3_PATH + "/{bucket}/{key:path}", download),
    ]


def refuse(_: Request, error: Exception) -> Response:
    assert isinstance(error, AwsError)
    return Response(error.as_xml(), error.status, _ANY_ORIGIN, "application/xml")
