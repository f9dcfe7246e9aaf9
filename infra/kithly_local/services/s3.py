"""S3's operations on the local bucket."""

from io import BytesIO
from urllib.parse import parse_qsl, quote, unquote, urlsplit
from xml.etree import ElementTree

from botocore.awsrequest import AWSResponse

from kithly.platform import clock
from kithly_local.bucket.storage import Files, Stored
from kithly_local.calls import AwsError, Call, Need, header_text, refusal
from kithly_local.cloud import S3_PATH, response

_PAGE = 1000


class S3:
    def __init__(self, files: Files) -> None:
        self.files = files

    def needs(self, call: Call) -> list[Need]:
        bucket, key, query = _address(call)
        match call.operation:
            case "ListObjectsV2":
                return [Need("s3:ListBucket", bucket, query.get("prefix", ""))]
            case "DeleteObjects":
                return [Need("s3:DeleteObject", bucket, each) for each in _listed_keys(call)]
        return [Need(f"s3:{call.operation}", bucket, key)]

    def answer(self, call: Call) -> AWSResponse:
        _, key, query = _address(call)
        match call.operation:
            case "GetObject":
                return self._get(key, is_operator=call.function is None)
            case "ListObjectsV2":
                return self._list(query)
            case "PutObject":
                body, content_type = call.request.body or b"", call.request.headers["Content-Type"]
                stream = BytesIO(body) if isinstance(body, bytes) else body
                self.files.put(key, stream, header_text(content_type))
                return response(200, {}, b"")
            case "DeleteObjects":
                self.files.delete(_listed_keys(call))
                return response(200, {}, b"<DeleteResult/>")
        raise refusal(f"{call.operation} is not emulated")

    def _get(self, key: str, is_operator: bool) -> AWSResponse:
        if file := self.files.get(key):
            headers = {"Content-Length": str(file.size), "Content-Type": file.content_type}
            return response(200, headers, self.files.path(file).open("rb"))
        # Only a caller who may list the whole bucket is told that a key is absent.
        raise AwsError("NoSuchKey", key, 404) if is_operator else AwsError("AccessDenied", key, 403)

    def _list(self, query: dict[str, str]) -> AWSResponse:
        after = unquote(query.get("continuation-token", "")) or query.get("start-after", "")
        page = self.files.under(query.get("prefix", ""), after, _PAGE)
        parts = ["<EncodingType>url</EncodingType>", *map(_entry, page)]
        if len(page) == _PAGE:
            token = f"<NextContinuationToken>{quote(page[-1].key)}</NextContinuationToken>"
            parts += ["<IsTruncated>true</IsTruncated>", token]
        return response(200, {}, f"<ListBucketResult>{''.join(parts)}</ListBucketResult>".encode())


def _address(call: Call) -> tuple[str, str, dict[str, str]]:
    url = urlsplit(call.request.url)
    bucket, _, key = url.path.removeprefix(f"{S3_PATH}/").partition("/")
    return bucket, unquote(key), dict(parse_qsl(url.query))


def _listed_keys(call: Call) -> list[str]:
    listed = ElementTree.fromstring(call.request.body)
    return [key.text or "" for key in listed.iterfind(".//{*}Key")]


def _entry(file: Stored) -> str:
    written = f"<LastModified>{clock.to_datetime(file.written_at).isoformat()}</LastModified>"
    return f"<Contents><Key>{quote(file.key)}</Key><Size>{file.size}</Size>{written}</Contents>"
