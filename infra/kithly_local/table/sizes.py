"""Item sizes and capacity units, by DynamoDB's published rules. moto reports constants."""

from typing import Any

from kithly.platform.store.model import Wire


def item_size(item: Wire | None) -> int:
    return sum(len(name.encode()) + _value_size(value) for name, value in (item or {}).items())


def read_units(size: int, consistent: bool) -> float:
    return max(-(-size // 4096), 1) * (1 if consistent else 0.5)


def write_units(size: int) -> int:
    return max(-(-size // 1024), 1)


def _value_size(typed: dict[str, Any]) -> int:
    ((kind, value),) = typed.items()
    match kind:
        case "S":
            return len(value.encode())
        case "N":
            return (len(value.lstrip("-").replace(".", "").strip("0")) + 1) // 2 + 1
        case "B":
            return len(value.rstrip("=")) * 3 // 4
        case "SS" | "NS" | "BS":
            return sum(_value_size({kind[0]: each}) for each in value)
        case "L":
            return 3 + sum(1 + _value_size(each) for each in value)
        case "M":
            return 3 + len(value) + item_size(value)
    return 1
