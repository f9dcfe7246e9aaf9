"""Messages to the media worker."""

from kithly import bucket
from kithly.runtime.messages import FileArrived, Message, Queue

MEDIA = Queue("media", batch_size=1)
"""One at a time, so that no file waits behind a long video."""


class Uploaded(FileArrived):
    QUEUE, PREFIX = MEDIA, bucket.UPLOADS


class MediaRemoved(Message):
    QUEUE = MEDIA

    media_id: str


class UseEnded(Message):
    QUEUE = MEDIA

    media_id: str
    use: str
