"""The day's three plots."""

from matplotlib.figure import Figure

from tests.benchmarks.day import lease_model
from tests.harness.paths import ROOT

FOLDER = ROOT / ".build" / "plots"


def bill(bills):
    axes = _axes("DynamoDB, for one day (measured units)", "cents", "")
    left = [0] * len(bills)
    for cause in next(iter(bills.values())):
        cents = [100 * each[cause] for each in bills.values()]
        axes.barh(list(bills), cents, left=left, label=cause)
        left = list(map(sum, zip(left, cents, strict=True)))
    axes.invert_yaxis()
    _save(axes, "bill")


def latency(draws):
    axes = _axes("A page of the home feed (modelled)", "ms", "share of pages")
    for design, values in draws.items():
        axes.ecdf(values, label=design)
    axes.set_xlim(0, 150)
    _save(axes, "latency")


def lease(costs):
    axes = _axes("Leases and deliveries (modelled)", "lease, days", "µ$ per active reader and day")
    for habit, dollars in costs.items():
        axes.plot(lease_model.TERMS, [1e6 * each for each in dollars], marker="o", label=habit)
    axes.set_ylim(bottom=0)
    _save(axes, "lease")


def _axes(title, across, up):
    axes = Figure(figsize=(6.4, 2.8), layout="constrained").subplots()
    axes.set(title=title, xlabel=across, ylabel=up)
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def _save(axes, name):
    FOLDER.mkdir(parents=True, exist_ok=True)
    axes.legend(frameon=False)
    axes.figure.savefig(FOLDER / f"{name}.png", dpi=110)
