from io import BytesIO

import av
from PIL import Image

from tests.e2e.client import browser, eventually
from tests.e2e.uploads import SIZE, size_at, upload, upload_picture


def test_the_cdn_serves_a_picture_only_to_a_signed_link(ada, ben):
    post_id = ada.publish(media_ids=[upload_picture(ada)["id"]])
    (media,) = ben.get(f"/v1/posts/{post_id}")["media"]
    link = media["url"]
    unsigned, altered = link.partition("?")[0], link[:-1] + ("1" if link.endswith("0") else "0")

    assert size_at(link) == SIZE
    assert browser().get(unsigned).status_code == browser().get(altered).status_code == 403


def test_a_video_gets_a_thumbnail(ada):
    with av.open(video := BytesIO(), "w", "mp4") as film:
        stream = film.add_stream("libx264", 10, width=SIZE[0], height=SIZE[1])
        film.mux([*stream.encode(av.VideoFrame.from_image(Image.new("RGB", SIZE)))])
        film.mux(stream.encode())

    assert size_at(upload(ada, video.getvalue(), "video/mp4")["thumbnail_url"]) == SIZE


def test_deleted_media_is_no_longer_served(ada):
    media = upload_picture(ada)
    ada.delete(f"/v1/media/{media['id']}")
    eventually(lambda: browser().get(media["url"]).status_code in (403, 404), "the file to go")
