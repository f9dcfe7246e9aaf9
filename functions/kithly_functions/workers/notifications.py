from kithly.platform.runtime.worker import Worker
from kithly_functions.notifications.delivery import close_sockets, push
from kithly_functions.notifications.notifying import notify, settle_subscriptions

handler = Worker(notify, settle_subscriptions, push, close_sockets, memory_mb=512)
