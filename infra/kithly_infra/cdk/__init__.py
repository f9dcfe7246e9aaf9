"""The `Kithly` construct, and the app that deploys it. Both are derived from the declarations."""

from kithly_infra import extras

with extras.needing("cdk"):
    from kithly.settings import Settings
    from kithly_infra.cdk.assets import Platform
    from kithly_infra.cdk.construct import Kithly
    from kithly_infra.cdk.domain import Domain

__all__ = ["Domain", "Kithly", "Platform", "Settings"]
