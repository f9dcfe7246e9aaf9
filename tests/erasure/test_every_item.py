"""A new kind of item fails here until someone has said what erasure and export do with it."""

from kithly.erasure import closing, sweeping
from kithly.exports import building
from kithly.store.model import MODELS
from kithly_functions import catalog
from tests.erasure.lives import KEPT, Life, kinds_naming

GONE_WITH = {
    "PostBody": "its post",
    "Authored": "its post",
    "Tagged": "its post",
    "TagUse": "its post",
    "TagCount": "its post",
    "Latest": "its post",
    "Submission": "its post",
    "Reactor": "its reaction",
    "Bookmark": "its reaction",
    "Friend": "its pair",
    "Blocked": "its pair",
    "Muted": "its pair",
    "Snapshot": "its author's profile, or its report",
    "HeldFile": "its snapshot",
    "Shelved": "its actor's profile",
    "Member": "its membership",
    "UserName": "the profile's names",
    "Connection": "the session",
    "ConnectionOwner": "the session",
    "Erasure": "the last pass",
    "KnownAddress": "time: it is a keyed hash, which expires",
    "RankedPost": "its post",
    "RankedTag": "its post",
    "RankedAccount": "the profile",
}
"""What the usual workers remove, once erasure has deleted the fact behind it."""

NOT_A_USERS = {"Community", "About", "CommunityClaim", "CommunityName", "Kin", "RankedCommunity"}
NOT_A_USERS |= {"Recent", "Board"}
NOT_A_USERS |= {"Run", "Share", "Restoration"}

NOT_EXPORTED = {
    "Subscriber": "other people's subscriptions are private",
    "Muter": "and so are their mutes",
    "Topic": "bookkeeping",
    "ReadMark": "bookkeeping",
}


def names(models):
    return {model.__name__ for model in models}


def test_erasure_has_an_answer_for_every_kind_of_item():
    catalog.functions()

    erased = names(closing.WRITES) | names(sweeping.STAGES)

    assert names(MODELS.values()) == erased | GONE_WITH.keys() | KEPT.keys() | NOT_A_USERS


def test_an_export_holds_every_fact_that_erasure_sweeps():
    swept = (each for each in sweeping.STAGES if each.FACT or hasattr(each, "fact_of"))

    exported = names(section.model for section in building.SECTIONS)

    assert names(swept) - exported == NOT_EXPORTED.keys()


def test_the_account_that_these_tests_erase_has_something_at_every_stage(world):
    life = Life(world)
    world.settle()

    assert kinds_naming(world, life.leaver) >= names(sweeping.STAGES)
