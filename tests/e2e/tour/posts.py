from tests.e2e.client import Client, eventually


def test_a_post_is_written_edited_and_deleted(ada, ben):
    post_id = ada.publish("First thoughts")
    path = f"/v1/posts/{post_id}"
    assert ben.ids("/v1/posts", ids=post_id) == ben.ids(f"{ada.path}/posts") == [post_id]

    ada.patch(path, text="Second thoughts")
    assert ada.get(path)["text"] == "Second thoughts"

    ada.delete(path)
    assert ada.ids(f"{ada.path}/posts") == []


def test_reactions_are_counted_listed_and_undone(ada, ben):
    def counts():
        counted = ada.get(path)["counts"]
        return counted["likes"], counted["reposts"]

    post_id = ada.publish()
    path, reactions = f"/v1/posts/{post_id}", ("like", "repost", "bookmark")
    for reaction in reactions:
        ben.put(f"{path}/{reaction}")
    ada.sees(ben.id, f"{path}/likes")
    ben.sees(post_id, "/v1/me/bookmarks")
    eventually(lambda: counts() == (1, 1), "the counts to rise")

    for reaction in reactions:
        ben.delete(f"{path}/{reaction}")
    eventually(lambda: counts() == (0, 0), "the counts to fall")


def test_comments_form_a_thread(ada, ben):
    root = ada.publish()
    comment = ben.publish(parent_id=root)
    reply = ada.publish(parent_id=comment)

    ada.sees(comment, f"/v1/posts/{root}/comments")
    assert set(ada.ids(f"/v1/posts/{reply}/ancestors")) == {root, comment}


def test_the_service_key_names_a_post_by_its_external_id(service, ada):
    path, as_ada = f"/v1/posts/ext:run-{ada.id}", Client(service.url, service.token, ada.id)
    post_id = as_ada.put(path, text="10 km", created_at="2020-03-01T08:00:00Z")["id"]

    assert as_ada.put(path, text="11 km")["id"] == service.get(path)["id"] == post_id
