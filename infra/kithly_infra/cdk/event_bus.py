"""The team's own EventBridge bus."""

from aws_cdk.aws_events import IEventBus

from kithly.features.events import bus
from kithly.settings import Settings
from kithly_infra.cdk.resources import Resource


def with_bus_events(settings: Settings, event_bus: IEventBus | None) -> Settings:
    """A bus gets every event, unless the settings choose some."""
    if event_bus is None and settings.bus_events:
        raise ValueError("bus_events needs event_bus, on which they are put")
    if event_bus is None or settings.bus_events:
        return settings
    return settings.model_copy(update={"bus_events": ("*",)})


def bus_resources(event_bus: IEventBus | None) -> dict[str, Resource]:
    if event_bus is None:
        return {}
    return {bus.GRANT.resource: Resource(event_bus.event_bus_arn, event_bus.event_bus_arn)}
