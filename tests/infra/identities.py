"""What an update must keep of a released stack, as lines that can be compared.

`python -m tests.infra.identities NAME=FOLDER...` prints the list for synthesized stages. A release
adds its own to tests/infra/released/, where none is ever changed.
"""

import json
import sys
from functools import cache
from pathlib import Path

from cfnlint.schema import PROVIDER_SCHEMA_MANAGER

from tests.infra.assembly import Assembly

EVERY_STAGE = "every stage"
REPLACEABLE = {
    "AWS::ApiGatewayV2::Integration",
    "AWS::IAM::Policy",
    "AWS::IAM::Role",
    "AWS::Lambda::LayerVersion",
    "AWS::Lambda::Permission",
    "AWS::Lambda::Version",
}


@cache
def fixed_properties(kind):
    """Those whose change replaces the resource, by AWS's own schema."""
    schema = PROVIDER_SCHEMA_MANAGER.get_resource_schema("us-east-1", kind).schema
    paths = schema.get("createOnlyProperties", []) + schema.get(
        "conditionalCreateOnlyProperties", []
    )
    return {path.split("/")[2] for path in paths} | {"RouteKey"}


def followed(value, passed):
    """What a nested stack's parameter stands for. Its name alone replaces nothing."""
    return passed.get(value.get("Ref"), value) if isinstance(value, dict) else value


def identities(assembly):
    lines = set()
    for stack, template in assembly.by_stack().items():
        parent = assembly.root["Resources"].get(stack, {})
        passed = parent.get("Properties", {}).get("Parameters", {})
        for id, resource in template["Resources"].items():
            if (kind := resource["Type"]) not in REPLACEABLE:
                given = resource.get("Properties", {})
                fixed = {
                    name: followed(given[name], passed)
                    for name in fixed_properties(kind)
                    if name in given
                }
                lines.add(f"{stack} {id} {kind} {json.dumps(fixed, sort_keys=True)}")
    return lines


def lost(assembly, stage):
    """The released resources that an update to this assembly would replace or delete."""
    releases = sorted(Path(__file__).with_name("released").glob("*.json"))
    assert releases
    lists = (json.loads(path.read_text()) for path in releases)
    return sorted(
        {line for each in lists for line in each[EVERY_STAGE] + each[stage]} - identities(assembly)
    )


if __name__ == "__main__":
    folders = dict(argument.split("=") for argument in sys.argv[1:])
    stages = {name: identities(Assembly(Path(folder))) for name, folder in folders.items()}
    shared = set.intersection(*stages.values())
    own = {name: sorted(lines - shared) for name, lines in stages.items()}
    print(json.dumps({EVERY_STAGE: sorted(shared), **own}, indent=1))
