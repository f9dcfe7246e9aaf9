import json
import shutil
import subprocess
import sys
from textwrap import dedent
from urllib.parse import parse_qsl, urlsplit

import pytest

from kithly.features.media import links
from kithly.platform import aws, clock
from kithly.platform.runtime.access import LINK_SECRET
from tests.harness.media import filmed
from tests.harness.paths import ROOT

pytestmark = pytest.mark.xdist_group("synthesis")


def test_cloudfront_reads_only_served_files_and_checks_every_link_first(stack):
    (distribution,) = stack.properties("CloudFront::Distribution")
    (check,) = distribution["DistributionConfig"]["DefaultCacheBehavior"]["FunctionAssociations"]
    (allowed,) = (
        statement
        for policy in stack.properties("S3::BucketPolicy")
        for statement in policy["PolicyDocument"]["Statement"]
        if statement["Effect"] == "Allow"
    )
    (function,) = stack.properties("CloudFront::Function")

    assert check["EventType"] == "viewer-request"
    assert distribution["DistributionConfig"]["Origins"][0]["OriginPath"] == "/media"
    assert allowed["Principal"] == {"Service": "cloudfront.amazonaws.com"}
    assert allowed["Resource"]["Fn::Join"][1][-1] == "/media/*"
    assert "{{resolve:secretsmanager:" in json.dumps(function["FunctionCode"])


def test_uploads_wake_the_media_worker_and_expire(stack):
    (bucket,) = (each for each in stack.properties("S3::Bucket") if "CorsConfiguration" in each)
    (notification,) = bucket["NotificationConfiguration"]["QueueConfigurations"]
    expiry = {"ExpirationInDays": 1, "Prefix": "uploads/", "Status": "Enabled"}

    assert notification["Filter"]["S3Key"]["Rules"] == [{"Name": "prefix", "Value": "uploads/"}]
    assert "media" in json.dumps(notification["Queue"])
    assert expiry in bucket["LifecycleConfiguration"]["Rules"]
    assert all(bucket["PublicAccessBlockConfiguration"].values())


def test_cloudfronts_function_admits_just_the_links_that_the_api_signs(world):
    url = urlsplit(links.link("user", "file.jpg"))
    query, now = dict(parse_qsl(url.query)), clock.now()
    code = (ROOT / "infra/kithly_infra/cdk/check_link.js").read_text()

    def case(at=now, uri="/user/file.jpg", **changes):
        given = {name: {"value": value} for name, value in (query | changes).items() if value}
        return [at, {"request": {"uri": uri, "querystring": given}}]

    cases = [
        case(),
        case(at=now + clock.HOUR),
        case(uri="/user/other.jpg"),
        case(expires="9999999999"),
        case(signature=None, expires=None),
    ]
    script = f"""{code.replace("__KEY__", aws.secret(LINK_SECRET))}
        for (const [at, event] of {json.dumps(cases)}) {{
            Date.now = () => at;
            console.log(String(handler(event).statusCode ?? "passed"));
        }}"""
    ran = subprocess.run(["node", "-"], input=script, capture_output=True, text=True, check=True)

    assert ran.stdout.split() == ["passed", "403", "403", "403", "403"]


@pytest.mark.skipif(sys.platform != "linux", reason="the layers hold Linux wheels")
def test_the_workers_layers_fit_in_lambda_and_hold_all_that_cleaning_needs(stack, target, tmp_path):
    from kithly_infra.cdk.assets import find_python

    layers = [
        stack.folder / layer["Metadata"]["aws:asset:path"] / "python"
        for layer in stack.resources("Lambda::LayerVersion")
        if layer["Properties"]["Description"].split()[-1] in ("core", "kithly", "media")
    ]
    size = sum(path.stat().st_size for layer in layers for path in layer.rglob("*"))
    (tmp_path / "video").write_bytes(filmed())
    shutil.copy(ROOT / "tests/media/samples/sideways.heic", tmp_path / "image")
    script = dedent("""
        from pathlib import Path
        from kithly.features.media.cleaning.process import clean
        clean(Path("video"), Path("clean"))
        clean(Path("image"), Path("clean"))
    """)
    command = [find_python(target.python), "-S", "-P", "-c", script]

    assert size < 240 * 2**20, "Lambda takes 250 MB, the function's own code included"
    subprocess.run(
        command, env={"PYTHONPATH": ":".join(map(str, layers))}, cwd=tmp_path, check=True
    )
