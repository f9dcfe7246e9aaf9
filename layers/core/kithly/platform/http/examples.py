"""Examples for the OpenAPI document. A field's own `examples` win over these."""

from typing import Any

from kithly.platform.http import problems

_USER, _POST, _TIME = "5f1c9a2e7b34d081", "1b8fc2d3a00a3f1c5f1c9a2e7b34d081", "2030-01-07T12:00:00Z"

BY_FIELD: dict[str, Any] = {
    "username": "ada",
    "login": "ada",
    "display_name": "Ada Lovelace",
    "bio": "Counts things.",
    "email": "ada@example.com",
    "password": "correct horse battery",
    "current_password": "correct horse battery",
    "access_token": "eyJhbGciOi...",
    "refresh_token": "eyJhbGciOi...",
    "expires_in": 900,
    "user_id": _USER,
    "post_id": _POST,
    "text": "Hello, world",
    "description": "Seeds, soil and slugs.",
    "size": 204_800,
    "created_at": _TIME,
}

PROBLEMS = {
    401: (
        "The token is missing, wrong, expired or ended.",
        problems.not_signed_in(),
    ),
    403: (
        "The caller may not do this.",
        problems.forbidden("admins_only", "Only admins may do this."),
    ),
    404: ("It is absent, or hidden from the caller.", problems.not_found("user")),
    409: (
        "It is taken, or the present state rules it out.",
        problems.conflict("username_taken", "That username is taken."),
    ),
    413: (
        "The body is too large.",
        problems.Problem(413, "too_large", "The body is larger than 1 MB."),
    ),
    422: (
        "A field or a parameter is wrong. `errors` names each.",
        problems.invalid("limit", "must be at most 100"),
    ),
    429: (
        "The caller is over a rate limit.",
        problems.rate_limited(30),
    ),
    503: ("The service is busy. Try again.", problems.busy()),
}
"""By status: when it is given, and one such problem."""
