"""Why a file is refused."""


class Unreadable(Exception):
    """The file is broken or ambiguous. The message names the line and the cause."""
