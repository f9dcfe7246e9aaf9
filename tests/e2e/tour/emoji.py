from urllib.parse import quote

from tests.e2e.client import eventually


def test_an_emoji_is_counted_listed_and_withdrawn(ada, ben):
    post = f"/v1/posts/{ada.publish()}"
    path = f"{post}/reactions/{quote('🔥')}"

    assert ben.put(path)["mine"] == ["🔥"]
    ada.sees(ben.id, path)
    counted = [{"emoji": "🔥", "count": 1, "mine": False}]
    eventually(lambda: ada.get(post)["reactions"] == counted, "the count to rise")

    ben.delete(path)
    eventually(lambda: ada.get(post)["reactions"] == [], "the count to fall")
