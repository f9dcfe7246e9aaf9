"""Hashtags, mentions and emoji, against public conformance data and cases of our own."""

import unicodedata

import pytest
import yaml

from kithly.model.posts import Post, PostBody
from kithly.platform import store
from tests.harness.paths import public_data


def conformance_cases(*groups):
    suite = yaml.safe_load(public_data("text/extract.yml").read_text(encoding="utf-8"))["tests"]
    return [(case["text"], case["expected"]) for group in groups for case in suite[group]]


def distinct(expected, field):
    names = (each[field] if isinstance(each, dict) else each for each in expected)
    return list(dict.fromkeys(unicodedata.normalize("NFC", name) for name in names))


def mentioned(post):
    return [mention["username"] for mention in post["mentions"]]


def test_twitter_texts_hashtag_cases(ada):
    cases = conformance_cases("hashtags", "hashtags_from_astral", "hashtags_with_indices")

    found = [(text, ada.post("/v1/posts", text=text)["hashtags"]) for text, _ in cases]

    assert found == [(text, distinct(expected, "hashtag")) for text, expected in cases]
    assert len(cases) == 76


def test_twitter_texts_mention_cases(world, ada):
    cases = conformance_cases("mentions", "mentions_with_indices", "mentions_or_lists_with_indices")
    expected = [(text, distinct(names, "screen_name")) for text, names in cases]
    decoys = {"alice", "http", "example"}
    for username in decoys.union(*(names for _, names in expected)):
        world.user(username)

    found = [(text, mentioned(ada.post("/v1/posts", text=text))) for text, _ in cases]

    assert found == expected
    assert len(cases) == 31


def test_every_emoji_is_one_character(ada):
    lines = public_data("text/emoji-test-17.0.txt").read_text(encoding="utf-8").splitlines()
    codes = [line.partition(";")[0].split() for line in lines if "; fully-qualified" in line]
    emoji = ["".join(chr(int(code, 16)) for code in each) for each in codes]

    for start in range(0, len(emoji), 70):
        # Dots keep neighbours from joining, which would hide one that counts as two.
        text = "".join(f"{each}." for each in emoji[start : start + 70])
        text += "." * (140 - 2 * len(emoji[start : start + 70]))
        assert ada.attempt("POST", "/v1/posts", {"text": text}).status == 201
        assert ada.attempt("POST", "/v1/posts", {"text": text + "."}).status == 422
    assert len(emoji) == 3944


@pytest.mark.parametrize(
    ("text", "hashtags", "usernames"),
    [
        ("https://example.com/a_Inc.#Part #real me@example.com #123", ["real"], []),
        ("https://example.com/@ben example.com/@ben иван@ben.ru josé@ben", [], []),
        ("https://example.com/a。#タグ @ben", ["タグ"], ["ben"]),
        ("#Café #CAFÉ #cafe\u0301 #cafe", ["Café", "cafe"], []),
        ("#️⃣one C# &#x27; #\u3164 1️⃣#two", ["two"], []),
        (".@BEN, @ben's and ＠ben. @nobody @ben_", [], ["ben"]),
        ("❤️@ben❤️", [], ["ben"]),
    ],
)
def test_what_is_a_hashtag_or_a_mention(world, ada, ben, text, hashtags, usernames):
    world.user("example")

    post = ada.post("/v1/posts", text=text)

    assert (post["hashtags"], mentioned(post)) == (hashtags, usernames)


def test_only_the_first_30_of_each_count(world, ada):
    world.configure(post_max_chars=1000)
    world.users(31)

    post = ada.post("/v1/posts", text=" ".join(f"#t{n} @user_{n}" for n in range(31)))

    assert post["hashtags"] == [f"t{n}" for n in range(30)]
    assert mentioned(post) == [f"user_{n}" for n in range(30)]


def marked(post):
    """Each entity's kind, the text that it covers, and what it leads to."""
    return [
        (
            each["kind"],
            post["text"][each["start"] : each["end"]],
            each["url"] or each["tag"] or each["user_id"],
        )
        for each in post["entities"]
    ]


def link_of(length):
    return "https://example.com/".ljust(length, "x")


def test_a_post_that_is_one_long_link_is_taken_and_listed_whole(ada):
    for length in (141, 2000):
        post = ada.post("/v1/posts", text=link_of(length))

        listed = ada.get(f"/v1/users/{ada.id}/posts")["items"][0]
        assert marked(post) == marked(listed) == [("link", link_of(length), link_of(length))]
        assert not listed["truncated"]


@pytest.mark.parametrize("link", [link_of(300), "https://a.co", "www.example.com"])
def test_a_link_counts_as_23_characters_in_a_post_a_comment_and_an_edit(ada, link):
    post_id = ada.publish()

    for method, path, fields, limit in [
        ("POST", "/v1/posts", {}, 140),
        ("POST", "/v1/posts", {"parent_id": post_id}, 2000),
        ("PATCH", f"/v1/posts/{post_id}", {}, 140),
    ]:
        full = f"{link} {link} " + "é" * (limit - 48)
        assert ada.attempt(method, path, {"text": full} | fields).status in (200, 201)
        assert ada.attempt(method, path, {"text": full + "é"} | fields).status == 422


def test_a_link_cannot_pass_the_cap_on_bytes(ada):
    assert ada.attempt("POST", "/v1/posts", {"text": link_of(5600)}).status == 201
    assert ada.attempt("POST", "/v1/posts", {"text": link_of(5601)}).status == 422


@pytest.mark.parametrize(
    "text",
    [
        "https://example.org/wiki/代々木_(地名)#History",
        "https://example.org/wiki/Bose–Einstein_(#@bob)",
        "www.example.com:8080/#frag",
        "example.com?a=#b&c=@bob",
        "http://[::1]:8080/#/@bob",
        "192.168.0.1:81/#admin",
        "wiki.internal/#page",
        "myapp://open/#frag",
        "пример.рф/#якорь",
        "@bob.example.com",
        "@bob.bsky.social",
        "@bob-smith.example.com",
        "@bob@example.social",
        "mailto:me@example.com?subject=#hi",
    ],
)
def test_a_link_or_an_address_holds_no_hashtag_or_mention(world, ada, text):
    world.user("bob")

    post = ada.post("/v1/posts", text=text)

    assert (post["hashtags"], post["mentions"]) == ([], [])
    assert {each["kind"] for each in post["entities"]} <= {"link"}


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("See https://example.com/a_(b), or (https://example.com/c).", ["/a_(b)", "/c"]),
        ("見てhttps://example.com/代々木。次はhttps://example.comです", ["/代々木", ""]),
        ("👉https://example.com/a👈 <https://example.com/b>", ["/a", "/b"]),
        ("[https://example.com/a](https://example.com/b)", ["/a", "/b"]),
        ("https://example.com/Bose–Einstein “https://example.com/a”", ["/Bose–Einstein", "/a"]),
        ("https://example.com:8443/?q=1#top! https://example.com?", [":8443/?q=1#top", ""]),
        ("https://example.com/\u202egpj.exe", ["/"]),
        ('https://example.com/"onclick="x', ["/"]),
        ("example.com, me@example.com, first.co@example.com", [""]),
        ("javascript://example.com/%0Aalert(1) https:// 3.14 e.g. Done.It main.py and/or", []),
    ],
)
def test_where_a_link_begins_and_ends(ada, text, links):
    post = ada.post("/v1/posts", text=text)

    assert [each["url"] for each in post["entities"]] == [f"https://example.com{x}" for x in links]


def test_entities_are_placed_by_code_point_in_the_stored_text_and_follow_an_edit(ada, ben):
    post = ada.post("/v1/posts", text="👩‍🔬 e\u0301 ＃Café @BEN.See @nobody bücher.de #café")

    assert post["entities"][0] == {
        "kind": "hashtag",
        "start": 6,
        "end": 11,
        "url": None,
        "tag": "Café",
        "user_id": None,
    }
    assert marked(post)[1:] == [
        ("mention", "@BEN", ben.id),
        ("link", "bücher.de", "https://bücher.de"),
        ("hashtag", "#café", "café"),
    ]
    for text, expected in [("Now #new", [("hashtag", "#new", "new")]), ("Plain", [])]:
        ada.patch(f"/v1/posts/{post['id']}", text=text)
        assert marked(ada.get(f"/v1/posts/{post['id']}")) == expected


def test_a_hashtag_past_the_first_30_is_no_entity(ada):
    post = ada.post("/v1/posts", text=" ".join(f"#t{n}" for n in range(29)) + " #a #b")

    assert [each["tag"] for each in post["entities"]] == post["hashtags"]


def test_an_excerpt_does_not_end_inside_an_entity(ada):
    text = f"{'x' * 490} {link_of(60)} {'y' * 100} #end"
    comment = ada.post("/v1/posts", text=text, parent_id=ada.publish())

    (listed,) = ada.walk(f"/v1/users/{ada.id}/posts", kind="comments")

    assert (listed["truncated"], marked(listed)) == (True, marked(comment)[:1])
    assert [kind for kind, _, _ in marked(comment)] == ["link", "hashtag"]


def test_a_post_stored_by_format_1_has_its_entities(ada, ben):
    link = "https://example.org/wiki/代々木_(地名)#History"
    whole = f"#real @ben {link} {'x' * 420} {link_of(60)} @ben.example.com"
    comment = ada.post("/v1/posts", text="Soon replaced", parent_id=ada.publish())
    store.commit(
        store.update(
            Post.key(comment["id"]),
            Post.text.set(whole[:500]),
            Post.has_body.set(True),
            Post.hashtags.set(["real", "History"]),
            Post.mentions.set([(ben.id, "ben")]),
            when=store.present(),
        ),
        store.put(PostBody.key(comment["id"]).new(text=whole)),
    )

    (listed,) = ada.walk(f"/v1/users/{ada.id}/posts", kind="comments")

    early = [("hashtag", "#real", "real"), ("mention", "@ben", ben.id), ("link", link, link)]
    assert marked(listed) == early
    assert marked(ada.get(f"/v1/posts/{comment['id']}")) == [
        *early,
        ("link", link_of(60), link_of(60)),
    ]


def test_reading_a_post_does_not_search_its_text(ada, ben, monkeypatch):
    ben.follow(ada)
    for text in ("#tag @ben example.com", "No.link here"):
        ada.publish(text=text)
    ada.world.settle()
    monkeypatch.delattr("kithly.features.posts.entities.find")

    assert [len(post["entities"]) for post in ben.walk("/v1/feeds/home")] == [0, 3]
