import json
import random
from io import BytesIO
from types import SimpleNamespace
from urllib.parse import quote
from zipfile import ZipFile

import pytest

from kithly.features.emoji.items import EmojiReactor
from kithly.model import Post, Reaction
from kithly.platform import store
from kithly.settings import InvalidSetting, settings
from kithly_cli import target
from kithly_infra.outputs import VARIABLE_OUTPUT
from kithly_local.runtime import Runtime
from tests.harness.commands import commands_on
from tests.harness.faults import intercepting, matching, meanwhile, work_twice, work_unreliably
from tests.harness.media import fetch
from tests.lifecycle.upkeep import damage

HEART, BARE_HEART = "\u2764\ufe0f", "\u2764"


@pytest.fixture
def post(ada):
    return ada.publish()


@pytest.fixture
def kithly(world, monkeypatch):
    return commands_on(world, monkeypatch)


def at(post, emoji):
    return f"/v1/posts/{post}/reactions/{quote(emoji)}"


def shown(reader, post):
    reactions = reader.get(f"/v1/posts/{post}")["reactions"]
    return [(each["emoji"], each["count"], each["mine"]) for each in reactions]


def test_reactions_show_at_once_and_are_counted_once(world, ada, ben, cleo, post):
    for emoji in ["🔥", HEART] * 2:
        reply = ben.put(at(post, emoji))
    cleo.put(at(post, "🔥"))

    assert reply.json == {"mine": [HEART, "🔥"]}
    assert shown(ben, post) == [(HEART, 1, True), ("🔥", 1, True)]
    work_twice(world)
    world.wait(5)
    assert shown(cleo, post) == [(HEART, 1, False), ("🔥", 2, True)]
    assert shown(world.visitor, post) == [(HEART, 1, False), ("🔥", 2, False)]
    assert sorted(ada.ids(at(post, "🔥"))) == sorted([ben.id, cleo.id])
    assert (ada.ids(at(post, HEART)), ada.ids(at(post, "😂"))) == ([ben.id], [])
    assert ada.ids(f"/v1/posts/{post}/likes") == []


def test_feeds_and_quotes_show_reactions(world, ada, ben, post):
    ben.follow(ada)
    ben.put(at(post, "👏"))
    ada.publish(quote_id=post)
    world.settle()

    quoting, plain = ben.get("/v1/feeds/home")["items"]
    expected = [{"emoji": "👏", "count": 1, "mine": True}]
    assert (plain["reactions"], quoting["quote"]["reactions"]) == (expected, expected)
    assert quoting["reactions"] == []


def test_the_variation_selector_makes_no_difference(world, ada, ben, post):
    for emoji in (HEART, BARE_HEART):
        ben.put(at(post, emoji))
    world.settle()
    assert (shown(ada, post), ada.ids(at(post, BARE_HEART))) == ([(HEART, 1, False)], [ben.id])

    ben.delete(at(post, BARE_HEART))
    world.settle()
    assert shown(ada, post) == []


@pytest.mark.parametrize("method", ["PUT", "DELETE", "GET"])
@pytest.mark.parametrize("emoji", ["🦄", "heart", "🔥🔥", "👏🏽", "\ufe0f"])
def test_an_unknown_emoji_is_refused_with_those_on_offer(ben, post, method, emoji):
    refused = ben.attempt(method, at(post, emoji))

    assert refused.problem == (422, "unknown_emoji")
    assert f"{HEART} 😂 😮 😢 👏 🔥" in refused["detail"]


@pytest.mark.parametrize("seed", range(4))
def test_undoing_one_reaction_leaves_the_others(world, ben, post, seed):
    paths = {emoji: at(post, emoji) for emoji in (HEART, "😂", "🔥")}
    paths["like"] = f"/v1/posts/{post}/like"
    for path in paths.values():
        ben.put(path)
    world.settle()

    for name in random.Random(seed).sample(list(paths), len(paths)):
        path = paths.pop(name)
        assert [ben.delete(path).status for _ in range(2)] == [204, 204]
        work_twice(world)
        world.wait(5)
        assert shown(ben, post) == [(each, 1, True) for each in paths if each != "like"]
        assert ben.get(f"/v1/posts/{post}")["viewer"]["liked"] == ("like" in paths)
    assert "REACT" not in world.stored_text()


@pytest.mark.parametrize("undone", ["like", f"reactions/{quote('😂')}"])
def test_withdrawing_keeps_an_emoji_added_at_the_same_moment(world, ben, post, undone):
    ben.put(f"/v1/posts/{post}/{undone}")

    with meanwhile(world, matching("DeleteItem"), lambda: ben.put(at(post, "🔥"))):
        ben.delete(f"/v1/posts/{post}/{undone}")

    world.settle()
    assert shown(ben, post) == [("🔥", 1, True)]


def test_withdrawing_the_last_two_at_once_leaves_nothing(world, ben, post):
    for emoji in "😂🔥":
        ben.put(at(post, emoji))

    with meanwhile(world, matching("UpdateItem", "REACTION"), lambda: ben.delete(at(post, "🔥"))):
        ben.delete(at(post, "😂"))

    world.settle()
    assert "REACT" not in world.stored_text()


@pytest.mark.parametrize("seed", range(3))
def test_counts_are_exact_when_messages_repeat_and_cross(world, ada, post, seed):
    chance, fans, held = random.Random(seed), world.users(4), {"😂": set(), "🔥": set()}
    for _ in range(40):
        fan, emoji, adds = chance.choice(fans), chance.choice("😂🔥"), chance.random() < 0.6
        (fan.put if adds else fan.delete)(at(post, emoji))
        (held[emoji].add if adds else held[emoji].discard)(fan.id)
        work_unreliably(world, chance, 1)
    work_unreliably(world, chance)
    world.wait(5)

    assert shown(ada, post) == [(emoji, len(ids), False) for emoji, ids in held.items() if ids]
    assert {emoji: set(ada.ids(at(post, emoji))) for emoji in held} == held


def test_a_crowd_is_counted_in_batches(world, ada, post):
    crowd = 300
    store.put_many(Reaction.key(f"{n:016x}", post).new(emoji={"🔥"}) for n in range(crowd))

    counting = matching("Transact", "EMOJI#")
    with intercepting(world, counting, lambda _, proceed: proceed(), times=crowd) as updates:
        work_twice(world)

    assert shown(ada, post) == [("🔥", crowd, False)]
    assert crowd // 100 <= len(updates) <= crowd // 50


def test_a_reaction_costs_what_a_like_does_and_a_page_no_more(world, ada, ben, cleo, dev):
    posts = ada.publish_many(20)
    for post in posts:
        ben.put(f"/v1/posts/{post}/bookmark")

    def page_cost():
        world.settle()
        world.wait(60)
        usage = ben.get(f"/v1/users/{ada.id}/posts").usage
        return usage.round_trips, usage.read_units

    page_cost()
    before = page_cost()
    for post in posts:
        ben.put(at(post, "🔥"))
    assert page_cost() == before

    world.wait(60)
    like = cleo.put(f"/v1/posts/{posts[0]}/like").usage
    world.wait(60)
    dev.put(at(posts[0], "🔥")).assert_within(
        round_trips=like.round_trips, read_units=like.read_units, write_units=like.write_units
    )


def test_hidden_and_absent_posts_take_and_list_no_reactions(world, ada, ben):
    hidden, deleted = ada.publish(visibility="followers"), ada.publish()
    ada.delete(f"/v1/posts/{deleted}")

    for post in (hidden, deleted, "0" * 32, "nonsense"):
        for method in ("PUT", "GET"):
            assert ben.attempt(method, at(post, "🔥")).problem == (404, "not_found")
    assert "REACT" not in world.stored_text()


def test_a_block_hides_a_reactor_who_can_still_withdraw(world, ada, ben, cleo, post):
    ben.put(at(post, "🔥"))
    world.settle()
    ada.put(f"/v1/users/{ben.id}/block")

    assert (ada.ids(at(post, "🔥")), cleo.ids(at(post, "🔥"))) == ([], [ben.id])
    assert [ben.attempt(each, at(post, "😂")).status for each in ("PUT", "GET")] == [404, 404]
    ben.delete(at(post, "🔥"))
    world.settle()
    assert shown(ada, post) == []


def test_a_banned_member_cannot_react_there(ada, ben):
    ada.post("/v1/communities", name="club")
    post = ada.publish(community="club", title="News")
    ada.put(f"/v1/communities/club/members/{ben.id}", role="banned")

    assert ben.attempt("PUT", at(post, "🔥")).problem == (403, "banned")


def test_an_edit_keeps_the_counts(world, ada, ben, post):
    ben.put(at(post, "🔥"))
    world.settle()
    ada.patch(f"/v1/posts/{post}", text="Edited")

    assert shown(ada, post) == [("🔥", 1, False)]


def test_a_deleted_posts_reactions_are_cleared_away(world, ada, ben, cleo, post):
    for emoji in "😂🔥":
        ben.put(at(post, emoji))
    world.settle()

    def delete():
        ada.delete(f"/v1/posts/{post}")
        world.settle()

    with meanwhile(world, matching("UpdateItem", "REACTION"), delete):
        cleo.put(at(post, "🔥"))
    work_twice(world)

    assert "REACT" not in world.stored_text()


def test_reactions_are_exported_and_erased_with_their_user(world, ada, ben, cleo, post):
    for fan, emoji in [(ben, HEART), (ben, "🔥"), (cleo, "🔥")]:
        fan.put(at(post, emoji))
    export_id = ben.post(f"/v1/users/{ben.id}/exports")["id"]
    world.settle()
    (part,) = ben.get(f"/v1/exports/{export_id}")["parts"]
    with ZipFile(BytesIO(fetch(world, part["url"]))) as archive:
        record = json.loads(archive.read("reactions-1.jsonl"))
    assert (record["post_id"], record["emoji"]) == (post, [BARE_HEART, "🔥"])

    ben.delete("/v1/me")
    world.settle()
    world.wait(5)

    assert shown(ada, post) == [("🔥", 1, False)]
    assert [wire["sk"]["S"] for wire in damage.stored(world, "EmojiReactor")] == [
        f"REACTOR#{cleo.id}"
    ]


def test_verify_finds_damage_and_rebuild_mends_it(world, ada, ben, cleo, post, kithly):
    for emoji in "😂👏🔥":
        ben.put(at(post, emoji))
    world.settle()
    assert kithly("verify")[0] == 0

    wire = world.runtime.table.storage.get((Post.key(post).pk, Post.key(post).sk))
    del wire["emoji:😂"]
    damage.write(world, wire | {"emoji:🔥": damage.number(7), "emoji:😢": damage.number(2)})
    damage.remove(world, [EmojiReactor.key(post, "👏", ben.id).to_wire()])
    damage.write(world, EmojiReactor.key(post, "😮", ben.id).to_wire())
    damage.write(world, EmojiReactor.key(post, "🔥", cleo.id).to_wire())

    code, report = kithly("verify")
    assert (code, "EmojiReactor" in report, "emoji:🔥 7" in report) == (1, True, True)
    assert (kithly("rebuild")[0], kithly("verify")[0]) == (0, 0)
    assert shown(ada, post) == [(emoji, 1, False) for emoji in "😂👏🔥"]
    assert [ada.ids(at(post, emoji)) for emoji in "😮👏🔥"] == [[], [ben.id], [ben.id]]


def test_a_restored_site_has_its_reactions(world, ada, ben, post, kithly, tmp_path):
    for fan, emoji in [(ada, "🔥"), (ben, "🔥"), (ben, HEART)]:
        fan.put(at(post, emoji))
    world.settle()
    assert kithly("backup", tmp_path / "backup.zip")[0] == 0
    world.runtime = Runtime()

    assert (kithly("restore", tmp_path / "backup.zip")[0], kithly("verify")[0]) == (0, 0)
    assert shown(world.visitor, post) == [(HEART, 1, False), ("🔥", 2, False)]
    assert world.visitor.ids(at(post, HEART)) == [ben.id]


def test_counts_follow_their_emoji_when_the_setting_changes(world, ada, ben, post):
    for emoji in "😂🔥":
        ben.put(at(post, emoji))
    keycap, family = "#\ufe0f\u20e3", "👩\u200d👩\u200d👧"
    world.configure(reactions=f"{keycap}, 🔥 {family},🇳🇿")
    for emoji in (keycap, family):
        ben.put(at(post, emoji))
    world.settle()

    assert shown(ada, post) == [(keycap, 1, False), ("🔥", 1, False), (family, 1, False)]
    assert ada.ids(at(post, keycap)) == [ben.id]
    assert ben.attempt("PUT", at(post, "😂")).problem == (422, "unknown_emoji")
    world.configure(reactions=None)
    assert shown(ada, post) == [("😂", 1, False), ("🔥", 1, False)]


@pytest.mark.parametrize(
    ("value", "advice"),
    [
        (" ".join(map(chr, range(0x1F600, 0x1F60D))), "at most 12"),
        ("😂🔥", "single emoji"),
        ("🔥,heart", "single emoji"),
        ("é", "single emoji"),
        ("1", "single emoji"),
        (",", "at least 1"),
        (f"{HEART},{BARE_HEART}", "once"),
    ],
)
def test_a_bad_setting_is_named_with_what_it_should_hold(monkeypatch, value, advice):
    monkeypatch.setenv("KITHLY_REACTIONS", value)

    with pytest.raises(InvalidSetting, match=f"KITHLY_REACTIONS.*{advice}"):
        settings()


def test_commands_ignore_the_setting_as_cloudformation_reads_it_back(monkeypatch):
    variables = {"KITHLY_TABLE": "table", "KITHLY_REACTIONS": "?,?"}
    outputs = [
        {"Description": VARIABLE_OUTPUT + name, "OutputValue": value}
        for name, value in variables.items()
    ]
    stacks = SimpleNamespace(describe_stacks=lambda **_: {"Stacks": [{"Outputs": outputs}]})
    monkeypatch.setattr(target.aws, "client", {"cloudformation": stacks}.__getitem__)

    assert target._variables_of("prod") == {"KITHLY_TABLE": "table"}
