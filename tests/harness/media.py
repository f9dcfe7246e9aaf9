"""Pictures and videos, made as cameras make them, and the way to upload one."""

from io import BytesIO

import av
from PIL import ExifTags, Image

from kithly.platform import bucket

SECRET = "Secret-Street-52.3702+004.8952"
"""Stands in the metadata of every sample, and must be in nothing that is served."""
RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
UPRIGHT = [RED, GREEN, BLUE, WHITE]


def picture(width=96, height=64):
    """Four colours, which show any turn or flip."""
    quarters = Image.new("RGB", (2, 2))
    quarters.putdata(UPRIGHT)
    return quarters.resize((width, height), Image.Resampling.NEAREST)


def corners(image):
    """The nearest pure colour in each quarter."""
    small = image.convert("RGB").resize((2, 2), Image.Resampling.NEAREST)
    pixels = (small.getpixel((x, y)) for y in (0, 1) for x in (0, 1))
    return [tuple(255 * (value > 127) for value in pixel) for pixel in pixels]


def exif(orientation=1):
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation] = orientation
    tags[ExifTags.IFD.GPSInfo] = {
        ExifTags.GPS.GPSLatitude: (52.0, 22.0, 12.0),
        ExifTags.GPS.GPSMapDatum: SECRET,
    }
    return tags


def saved(image, format="PNG", **options):
    image.save(output := BytesIO(), format, **options)
    return output.getvalue()


def filmed(
    format="mp4",
    codec="libx264",
    *,
    rotation=0,
    still=None,
    options=None,
    edit=lambda it: it,
    **coding,
):
    """A second of picture and sound, which shows upright once a player applies `rotation`."""
    still = (still or picture()).rotate(-rotation, expand=True)
    with av.open(output := BytesIO(), "w", format, container_options=options) as film:
        film.metadata.update(location="+52.3702+004.8952/", comment=SECRET, title=SECRET)
        quiet = {"x265-params": "log-level=none"} if codec == "libx265" else {}
        video = film.add_stream(codec, 10, quiet, width=still.width, height=still.height, **coding)
        video.metadata["handler_name"] = SECRET
        if rotation:
            video.set_display_rotation(rotation)
        audio = film.add_stream("aac" if format in ("mp4", "mov") else "libopus", 48000)
        for number in range(10):
            frame = av.VideoFrame.from_image(still)
            frame.pts = number
            film.mux([edit(packet) for packet in video.encode(frame)])
        silence = av.AudioFrame("s16", "stereo", 48000)
        silence.planes[0].update(bytes(silence.planes[0].buffer_size))
        silence.sample_rate, silence.pts = 48000, 0
        film.mux([*map(edit, video.encode()), *audio.encode(silence), *audio.encode()])
    return output.getvalue()


def announce(user, content, content_type="image/png", **fields):
    return user.post("/v1/media", content_type=content_type, size=len(content), **fields).json


def send(world, media, content):
    form = media["upload"]
    return world.browser.post(form["url"], data=form["fields"], files={"file": content})


def upload(user, content=None, content_type="image/png", **fields):
    """Goes through every step, and returns the media as it then stands."""
    content = content or saved(picture())
    media = announce(user, content, content_type, **fields)
    assert send(user.world, media, content).status_code == 204
    user.world.settle()
    return user.get(f"/v1/media/{media['id']}").json


def fill_feeds(with_media, plain):
    """Each is an author and a reader. One gets 20 posts of four images, and one 20 of text."""
    media_ids = [upload(with_media[0], alt="A description. " * 10)["id"] for _ in range(4)]
    with_media[0].patch("/v1/me", avatar_id=media_ids[0])
    for (author, reader), attached in ((with_media, media_ids), (plain, [])):
        reader.follow(author)
        for _ in range(20):
            author.publish(media_ids=attached)
        author.world.settle()
        reader.feed()
        author.world.settle()


def stored():
    """The keys of all uploads and served files."""
    return [file.key for each in (bucket.UPLOADS, bucket.SERVED) for file in bucket.files(each)]


def fetch(world, url):
    return world.browser.get(url).raise_for_status().content
