"""A broken promise."""


class Finding(Exception):
    """`kind` names the promise, such as "leak" or "wrong count"."""

    def __init__(self, kind, detail):
        super().__init__(f"{kind}: {detail}".replace("." * 100, "."))
        self.kind = kind
