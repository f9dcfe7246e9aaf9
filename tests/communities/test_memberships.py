def test_joining_and_leaving_are_counted(world, ada, ben, cleo):
    assert ada.post("/v1/communities", name="Garden")["counts"]["members"] == 1
    assert ben.put("/v1/communities/garden/membership").json == {"role": "member"}
    cleo.put("/v1/communities/garden/membership")
    world.settle()
    ben.delete("/v1/communities/garden/membership")
    world.settle()

    assert cleo.get("/v1/communities/GARDEN")["counts"]["members"] == 2
    assert ada.attempt("DELETE", "/v1/communities/garden/membership").problem == (409, "last_owner")


def test_members_post_and_their_posts_are_counted(world, ada, ben):
    ada.post("/v1/communities", name="Garden")
    first, _ = (ada.publish("x" * 20_000, community="garden", title="Long") for _ in range(2))
    ada.delete(f"/v1/posts/{first}")
    world.settle()

    assert ben.get("/v1/communities/garden")["counts"]["posts"] == 1
    body = {"community": "garden", "title": "Hi"}
    assert ben.attempt("POST", "/v1/posts", body).problem == (403, "not_a_member")
