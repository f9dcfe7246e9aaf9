import re

from kithly.platform.store.model import MODELS
from kithly_functions import catalog
from tests.harness.paths import ROOT


def test_the_data_model_lists_every_item_with_its_key():
    catalog.functions()
    page = (ROOT / "docs" / "data-model.md").read_text()

    listed = set(re.findall(r"^\| (\w+) \| `(\w+)#[^`]*` \| `(\w+)#", page, re.MULTILINE))

    assert listed == {(model.__name__, *prefixes) for prefixes, model in MODELS.items()}


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for link in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text()):
            assert (page.parent / link).exists(), f"{page.name} links to {link}"
