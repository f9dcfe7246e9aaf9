"""Reporting a post or a user."""

from typing import Annotated, Self

from pydantic import ConfigDict, Field, model_validator

from kithly.features.accounts import lookup as users
from kithly.features.posts import pages
from kithly.features.reports import snapshots
from kithly.features.reports.items import Report
from kithly.features.reports.views import ReportView, show
from kithly.platform import ids, store, text
from kithly.platform.http import Body, Request, problems
from kithly.platform.http.idempotency import Creation, create_once
from kithly.reading import ViewerLoader


class NewReport(Body):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"user_id": "@ada", "reason": "Spam"}]}
    )

    post_id: pages.PostId | None = None
    user_id: users.UserRef | None = None
    reason: Annotated[str, text.paragraphs(500)] = Field(
        description="Up to 500 characters.", examples=["Spam"]
    )

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.post_id is None) == (self.user_id is None):
            raise problems.invalid("post_id", "Report either a post or a user.")
        if text.is_blank(self.reason):
            raise problems.invalid("reason", "must contain a visible character")
        return self


def create_report(request: Request, body: NewReport) -> ReportView:
    loader = ViewerLoader(request.viewer, fresh=True)
    key = Report.key(create_once(request, body, lambda: _plan(loader, request.user_id, body)))
    if report := loader.load(also=[key]).get(key):
        return show(loader, [report])[0]
    raise problems.not_found("report")


def _plan(loader: ViewerLoader, reporter_id: str, body: NewReport) -> Creation:
    report = Report.key(ids.new_timed_id() + reporter_id).new(reason=body.reason)
    if body.post_id is not None:
        if ids.is_post_id(body.post_id):
            loader.load(posts=[body.post_id], users=[reporter_id], whole_text=True)
        post = pages.visible_post(loader.without_blocks(), body.post_id)
        report.post_id, report.community_id = post.id, post.community_id
        report.user_id = post.author_id
        snapshot = snapshots.of_post(loader, post, report.id)
    else:
        report.user_id = users.required_id(body.user_id or "")
        loader.load(users=[report.user_id, reporter_id])
        profile = users.visible_profile(loader.without_blocks(), report.user_id)
        snapshot = snapshots.of_profile(profile, report.id)
    if report.user_id == reporter_id:
        field = "post_id" if report.post_id else "user_id"
        raise problems.invalid(field, "You cannot report yourself or your own post.", "oneself")
    report.snapshot_bytes = len(snapshot.text.encode())
    report.snapshot_digest = snapshot.digest
    loader.add([report, snapshot])
    return Creation(report.id, [store.put(report, store.absent()), *snapshots.creation(snapshot)])
