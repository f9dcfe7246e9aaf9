from kithly.exports.messages import ExportChanged
from kithly.feeds.messages import AnnouncePull
from kithly.graph.messages import TurnedPublic
from kithly.notifications.messages import TellSubscribers
from kithly.runtime.worker import Job, Worker
from kithly.upkeep.messages import TakeShare
from kithly_functions import catalog

handler = Worker(
    *catalog.declared_in("kithly_functions.workers.bulk_jobs", Job),
    forwards=[AnnouncePull, ExportChanged, TakeShare, TellSubscribers, TurnedPublic],
    timeout_seconds=120,
)
