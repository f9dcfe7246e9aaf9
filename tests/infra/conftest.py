import platform
import sys

import pytest


@pytest.fixture(scope="session")
def target():
    """This machine's platform, so that the assets can be run here."""
    from kithly_infra.cdk.assets import Platform, find_python

    version = "3.13" if find_python("3.13") else "{}.{}".format(*sys.version_info)
    return Platform(version, "x86_64" if platform.machine() == "x86_64" else "aarch64")


@pytest.fixture(scope="session")
def stack(tmp_path_factory, target):
    """The product with every option. Tests that use it share the xdist group "synthesis"."""
    from aws_cdk import App

    from kithly_infra.cdk.app import FEATURE_FLAGS, add_stage
    from tests.infra.assembly import Assembly
    from tests.infra.options import EVERY_OPTION

    folder = tmp_path_factory.mktemp("cdk")
    app = App(outdir=str(folder), context=FEATURE_FLAGS | {"aws:cdk:enable-asset-metadata": True})
    add_stage(app, "test", EVERY_OPTION, target)
    app.synth()
    return Assembly(folder)
