"""What browsers on the allowed origins may send and read, deployed and locally."""

METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"]
REQUEST_HEADERS = ["Authorization", "Content-Type", "Idempotency-Key"]
RESPONSE_HEADERS = ["RateLimit", "RateLimit-Policy", "Retry-After", "X-Request-Id"]
MAX_AGE_SECONDS = 7200
