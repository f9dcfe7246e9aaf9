from kithly.platform.runtime.worker import Worker
from kithly_functions.feeds.publishing import announce_pull, push_onward
from kithly_functions.graph.requests import admit_waiting
from kithly_functions.lifecycle.relisting import relist
from kithly_functions.notifications.notifying import tell_subscribers

handler = Worker(
    relist, tell_subscribers, push_onward, announce_pull, admit_waiting, timeout_seconds=60
)
