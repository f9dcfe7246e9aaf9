"""What stream routes and jobs are declared with."""

from kithly.platform.runtime.messages import Message, send
from kithly.platform.runtime.router import Change, route
from kithly.platform.runtime.worker import job, single_job

__all__ = ["Change", "Message", "job", "route", "send", "single_job"]
