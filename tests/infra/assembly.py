"""Reads synthesized templates."""

import json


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
