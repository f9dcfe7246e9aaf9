"""An emblem for each of the town's accounts. The demo account keeps its initial."""

from collections.abc import Callable

from kithly_local.demo.canvas import Canvas

_CREAM, _GOLD = "#fff6e3", "#ffc857"


def _loaf(canvas: Canvas, ground: str) -> None:
    canvas.oval(_CREAM, 18, 31, 82, 66)
    canvas.box(_CREAM, 21, 50, 79, 68, radius=6)
    for x in (37, 50, 63):
        canvas.line(ground, x + 3, 39, x - 3, 52, width=4)


def _ship(canvas: Canvas, ground: str) -> None:
    canvas.box(_GOLD, 50, 25, 59, 40)
    canvas.box(_CREAM, 31, 37, 67, 52, radius=3)
    canvas.shape(_CREAM, 18, 55, 82, 55, 71, 72, 27, 72)
    for x in (39, 49, 59):
        canvas.disc(ground, x, 45, 2.6)


def _book(canvas: Canvas, ground: str) -> None:
    canvas.shape(_CREAM, 22, 30, 48, 36, 48, 73, 22, 67)
    canvas.shape(_CREAM, 78, 30, 52, 36, 52, 73, 78, 67)
    canvas.shape(_GOLD, 64, 33, 71, 31, 71, 52, 67.5, 49, 64, 54)


def _flower(canvas: Canvas, ground: str) -> None:
    for x, y in [(50, 33), (66, 45), (60, 64), (40, 64), (34, 45)]:
        canvas.disc(_CREAM, x, y, 11.5)
    canvas.disc(_GOLD, 50, 50, 10)


def _oars(canvas: Canvas, ground: str) -> None:
    for side in (1, -1):
        canvas.line(_CREAM, 50 - 24 * side, 74, 50 + 12 * side, 38, width=5)
        canvas.line(_GOLD, 50 + 9 * side, 41, 50 + 24 * side, 26, width=13)


def _moon(canvas: Canvas, ground: str) -> None:
    canvas.disc(_CREAM, 48, 51, 26)
    canvas.disc(ground, 60, 43, 22)
    canvas.disc(_GOLD, 65, 41, 5)


def _tower(canvas: Canvas, ground: str) -> None:
    canvas.shape(_GOLD, 16, 26, 84, 44, 84, 26, 16, 44)
    canvas.shape(_CREAM, 50, 20, 58, 29, 57, 42, 63, 80, 37, 80, 43, 42, 42, 29)
    for y in (46, 63):
        canvas.box(ground, 35, y, 65, y + 6)


def _reel(canvas: Canvas, ground: str) -> None:
    canvas.disc(_CREAM, 50, 50, 28)
    for x, y in [(50, 34), (66, 50), (50, 66), (34, 50)]:
        canvas.disc(ground, x, y, 7)


EMBLEMS: dict[str, tuple[str, Callable[[Canvas, str], None]]] = {
    "bakery": ("#cf7f2e", _loaf),
    "ferry": ("#2672a8", _ship),
    "library": ("#86465f", _book),
    "garden": ("#4a8c55", _flower),
    "rowing": ("#157f83", _oars),
    "observatory": ("#29305e", _moon),
    "lighthouse": ("#cf4a38", _tower),
    "cinema": ("#5d4a9c", _reel),
}


def draw(username: str) -> bytes:
    ground, emblem = EMBLEMS[username]
    emblem(canvas := Canvas(192, 192, ground), ground)
    return canvas.jpeg()
