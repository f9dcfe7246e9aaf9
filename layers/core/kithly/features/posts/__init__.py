"""Posts, and the pipeline that turns ids into pages."""
