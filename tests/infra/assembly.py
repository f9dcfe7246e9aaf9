"""A stage that uses every option, and a reader of synthesized templates."""

import json

from kithly_infra.cdk import Domain, Settings
from kithly_infra.cdk.stages import Stage

EVERY_OPTION = Stage(
    settings=Settings(
        post_max_chars=280,
        cors_origins=("https://app.example.com",),
        alarm_email="ops@example.com",
        email_from="Kithly <hello@example.com>",
        oidc_issuer="https://issuer.example.com",
        oidc_audience=("kithly",),
        webhook_url="https://hooks.example.com/kithly",
    ),
    service_key_name="kithly/service-key",
    webhook_secret_name="kithly/webhook",
    domain=Domain("api.example.com", hosted_zone_id="Z0123456789ABCDEFGHIJ"),
    provisioned_concurrency={"GET /v1/feeds/home": 2},
)


class Assembly:
    def __init__(self, folder):
        self.folder = folder
        self.templates = {
            path: json.loads(path.read_text()) for path in folder.glob("*.template.json")
        }
        (self.root,) = (each for path, each in self.templates.items() if "nested" not in path.name)

    def resources(self, kind=""):
        return [
            resource
            for template in self.templates.values()
            for resource in template["Resources"].values()
            if not kind or resource["Type"] == f"AWS::{kind}"
        ]

    def properties(self, kind):
        return [resource.get("Properties", {}) for resource in self.resources(kind)]

    def statements(self, module):
        """Those of the role of a function such as "api.posts.get_post"."""
        (role,) = (
            template["Resources"][each["Properties"]["Role"]["Fn::GetAtt"][0]]
            for template in self.templates.values()
            for each in template["Resources"].values()
            if each.get("Properties", {}).get("Handler") == f"kithly_functions.{module}.handler"
        )
        return role["Properties"]["Policies"][0]["PolicyDocument"]["Statement"]
