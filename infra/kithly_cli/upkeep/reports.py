"""What `verify`, `rebuild` and `restore` print."""

from collections import Counter
from itertools import groupby, islice

import typer

from kithly_cli.upkeep.runs import Outcome

_NAMED_OF_EACH_KIND = 20


def conclude(outcome: Outcome, advice: str) -> None:
    """Names the differences that remain, and exits with 1 if there are any."""
    for _, findings in groupby(outcome.differences, key=lambda finding: finding.kind):
        for finding in islice(findings, _NAMED_OF_EACH_KIND):
            typer.echo(finding)
    if outcome.unsettled:
        kinds = by_kind(Counter(finding.kind for finding in outcome.unsettled))
        typer.echo(f"Still changing, and so not judged: {kinds}.")
        miscounts = (finding for finding in outcome.unsettled if finding.version is not None)
        for finding in islice(miscounts, _NAMED_OF_EACH_KIND):
            typer.echo(f"  {finding}")
    if outcome.differences:
        kinds = by_kind(Counter(finding.kind for finding in outcome.differences))
        typer.echo(f"Differences among {outcome.items:,} items: {kinds}. {advice}")
        raise typer.Exit(1)
    typer.echo(f"No differences among {outcome.items:,} items.")


def by_kind(counts: Counter[str]) -> str:
    return ", ".join(f"{number:,} {kind}" for kind, number in counts.most_common())
