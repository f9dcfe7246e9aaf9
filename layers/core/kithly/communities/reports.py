"""Reporting a post or a user, and the queues where reports wait."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Self, cast

from pydantic import ConfigDict, Field, model_validator

from kithly import clock, ids, store, text, visibility
from kithly.accounts import lookup as users
from kithly.accounts.views import Card
from kithly.communities import lookup, views
from kithly.communities.items import QueuedReport, Report, ReportStatus
from kithly.http import problems
from kithly.http.idempotency import Creation, create_once
from kithly.http.paging import Listing, Page
from kithly.http.request import Request, Viewer
from kithly.http.schema import Body, View
from kithly.parallel import together
from kithly.posts import pages
from kithly.posts.views import PostView, render
from kithly.scene import Scene


class NewReport(Body):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"user_id": "@ada", "reason": "Spam"}]}
    )

    post_id: str | None = None
    user_id: users.UserRef | None = None
    reason: Annotated[str, text.paragraphs(500)] = Field(
        description="Up to 500 characters.", examples=["Spam"]
    )

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.post_id is None) == (self.user_id is None):
            raise problems.invalid("post_id", "or user_id is needed, but not both")
        if text.is_blank(self.reason):
            raise problems.invalid("reason", "must contain a visible character")
        return self


class ReportView(View):
    id: str
    reporter: Card | None
    post: PostView | None = Field(description="Null where a user is reported, or it is hidden.")
    user: Card | None = Field(description="Who is reported, or the post's author.")
    reason: str
    status: ReportStatus
    created_at: datetime


class ReportList(Listing[ReportView]):
    pass


def create_report(request: Request, body: NewReport) -> ReportView:
    scene = Scene(request.viewer, fresh=True)
    key = Report.key(create_once(request, body, lambda: _plan(scene, request.user_id, body)))
    if report := scene.load(also=[key]).get(key):
        return _show(scene, [report])[0]
    raise problems.not_found("report")


def read_queue(viewer: Viewer, name: str | None, status: ReportStatus, page: Page) -> ReportList:
    """A community's queue, or with no name, every report on the site."""
    scene, community_id = Scene(viewer), None if name is None else lookup.required_id(name)
    queue = community_id or QueuedReport.SITE
    _, _, (queued, cursor) = together(
        scene.load_pairs_if_few,
        lambda: _require_moderator(scene, community_id),
        lambda: page.read(QueuedReport, queue, prefix=f"{status}#", descending=True),
    )
    keys = [Report.key(each.report_id) for each in queued]
    scene.load(
        users=[*(key.owner for key in keys), *(each.user_id for each in queued)],
        posts=[each.post_id for each in queued if each.post_id],
        also=keys,
    )
    reports = [report for report in map(scene.get, keys) if report and report.status == status]
    return ReportList(items=_show(scene, reports), next_cursor=cursor)


def resolve(viewer: Viewer, report_id: str, status: ReportStatus) -> ReportView:
    scene = Scene(viewer, fresh=True)
    report = store.get(Report.key(report_id)) if ids.is_post_id(report_id) else None
    if report is None:
        raise problems.not_found("report")
    _require_moderator(scene, report.community_id)
    if not store.try_commit(
        store.update(report.own_key, Report.status.set(status), when=store.present())
    ):
        raise problems.not_found("report")
    report.status = status
    return _show(scene, [report])[0]


def _require_moderator(scene: Scene, community_id: str | None) -> None:
    if community_id:
        lookup.existing(scene, community_id)
    lookup.require_moderator(scene, community_id)


def _plan(scene: Scene, reporter_id: str, body: NewReport) -> Creation:
    report = Report.key(ids.new_timed_id() + reporter_id).new(reason=body.reason)
    if body.post_id is not None:
        if ids.is_post_id(body.post_id):
            scene.load(posts=[body.post_id], users=[reporter_id])
        post = pages.visible_post(scene.without_blocks(), body.post_id)
        report.post_id, report.community_id = post.id, post.community_id
        report.user_id = post.author_id
    else:
        report.user_id = users.required_id(body.user_id or "")
        scene.load(users=[report.user_id, reporter_id])
        users.visible_profile(scene.without_blocks(), report.user_id)
    if report.user_id == reporter_id:
        field = "post_id" if report.post_id else "user_id"
        raise problems.invalid(field, "must be someone else's", "oneself")
    scene.add([report])
    return Creation(report.id, [store.put(report, store.absent())])


def _show(scene: Scene, reports: Sequence[Report]) -> list[ReportView]:
    scene.load(
        users=[user_id for each in reports for user_id in (each.reporter_id, each.user_id)],
        communities=[each.community_id for each in reports if each.community_id],
        posts=[each.post_id for each in reports if each.post_id],
    )
    return [_render(scene, report) for report in reports]


def _render(scene: Scene, report: Report) -> ReportView:
    post_id = report.post_id
    post = render(scene, post_id) if post_id and visibility.can_see_post(scene, post_id) else None
    return ReportView(
        id=report.id,
        reporter=views.card_in(scene, report.reporter_id, report.community_id),
        post=post,
        user=views.card_in(scene, report.user_id, report.community_id),
        reason=report.reason,
        status=cast(ReportStatus, report.status),
        created_at=clock.to_datetime(ids.created_at(report.id)),
    )
