from tests.e2e.client import eventually


def test_a_post_reaches_a_follower(ada, ben):
    ben.put(f"{ada.path}/follow")
    ada.sees(ben.id, f"{ada.path}/followers")
    assert ben.ids("/v1/feeds/home") == []  # From now on, posts are pushed to this feed.

    post_id = ada.publish()

    ben.sees(post_id, "/v1/feeds/home")
    ben.sees(post_id, "/v1/feeds/home/top")


def test_a_public_post_reaches_the_feeds_of_the_site(visitor, ada, ben):
    post_id = ada.publish()
    ben.put(f"/v1/posts/{post_id}/like")

    visitor.sees(post_id, "/v1/feeds/latest")
    visitor.sees(post_id, "/v1/feeds/top", limit=100)


def test_a_hashtag_has_a_feed_and_trends(visitor, ada, unique):
    def trending():
        return [trend["tag"] for trend in visitor.items("/v1/trends/hashtags")]

    post_id = ada.publish(f"About #{unique}")

    visitor.sees(post_id, "/v1/feeds/hashtag", tag=unique)
    eventually(lambda: unique in trending(), "the trend")
