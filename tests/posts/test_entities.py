"""Hashtags, mentions and emoji, against public conformance data and cases of our own."""

import unicodedata

import pytest
import yaml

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
