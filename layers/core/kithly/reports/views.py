"""How reports are shown."""

from collections.abc import Sequence
from datetime import datetime
from typing import cast

from pydantic import Field

from kithly import clock, ids, visibility
from kithly.accounts.views import Card
from kithly.communities.views import card_in
from kithly.http.paging import Listing
from kithly.http.schema import View
from kithly.posts.views import PostView, render
from kithly.reports.items import Report, ReportStatus
from kithly.scene import Scene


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


def show(scene: Scene, reports: Sequence[Report]) -> list[ReportView]:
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
        reporter=card_in(scene, report.reporter_id, report.community_id),
        post=post,
        user=card_in(scene, report.user_id, report.community_id),
        reason=report.reason,
        status=cast(ReportStatus, report.status),
        created_at=clock.to_datetime(ids.created_at(report.id)),
    )
