from kithly.platform.runtime.worker import Worker
from kithly_functions.feeds.publishing import publish, reconsider

handler = Worker(publish, reconsider)
