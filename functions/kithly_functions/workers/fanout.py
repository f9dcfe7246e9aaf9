from kithly.feeds import fanout
from kithly.feeds.items import Delivery
from kithly.feeds.messages import Deliver
from kithly.runtime.worker import Worker, job


@job(Deliver, writes=[Delivery])
def deliver(chunks: list[Deliver]) -> None:
    for chunk in chunks:
        fanout.deliver([chunk.entry], chunk.reader_ids)


handler = Worker(deliver, timeout_seconds=10)
