"""Views of the harbour, 200 units wide and 100 high."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from kithly_local.demo.canvas import Canvas

_SIZE = 1000, 500


class Picture(NamedTuple):
    draw: Callable[[], bytes]
    alt: str


def _stars(canvas: Canvas, count: int, down_to: float) -> None:
    chance = Random(7)
    for _ in range(count):
        x, y = chance.uniform(0, 200), chance.uniform(0, down_to)
        canvas.disc("#fff6e3cc", x, y, chance.uniform(0.15, 0.45))


def _sea(canvas: Canvas, colour: str, glint: str, under_x: float) -> None:
    canvas.box(colour, 0, 68, 200, 100)
    chance = Random(3)
    for y in range(70, 100, 3):
        middle, half = under_x + chance.uniform(-5, 5), chance.uniform(3, 8) + (y - 70) / 3
        canvas.box(glint, middle - half, y, middle + half, y + 0.9, radius=0.4)


def _dusk() -> bytes:
    canvas = Canvas(*_SIZE, "#1d2a5a", "#ffab7a")
    _stars(canvas, 50, down_to=35)
    canvas.disc("#ffd9a0", 56, 67, 11)
    canvas.oval("#6b5378", -30, 60, 36, 80)
    _sea(canvas, "#263562", "#ffbf8ab0", under_x=56)
    for spread in (19, 9):
        canvas.shape("#fff0b838", 150, 25, 0, 21 - spread, 0, 21 + spread)
        canvas.shape("#fff0b838", 150, 25, 200, 26 - spread / 3, 200, 26 + spread / 3)
    canvas.box("#e9dccb", 156, 59, 173, 70)
    canvas.shape("#a83a30", 155, 59, 158, 53, 171, 53, 175, 59)
    canvas.box("#ffc857", 165, 61.5, 168.5, 65)
    for band, y in enumerate(range(30, 70, 8)):
        top, foot = 4.2 + band * 0.7, 4.9 + band * 0.7
        colour = "#cf4a38" if band % 2 else "#fff6e3"
        canvas.shape(colour, 150 - top, y, 150 + top, y, 150 + foot, y + 8, 150 - foot, y + 8)
    canvas.disc("#fff0b850", 150, 25, 7.5)
    canvas.box("#ffe08a", 146.8, 21.5, 153.2, 29)
    canvas.box("#151c3a", 144.3, 28.6, 155.7, 30.4, radius=0.6)
    canvas.shape("#151c3a", 145, 21.8, 150, 16.5, 155, 21.8)
    canvas.shape("#151c3a", 104, 100, 118, 85, 127, 82, 136, 69, 178, 68, 200, 74, 200, 100)
    canvas.shape("#fff6e3", 93, 58, 93, 73, 84, 73)
    canvas.shape("#f0b9a0", 94, 61, 94, 73, 99, 73)
    canvas.shape("#151c3a", 83, 74, 100, 74, 97, 77, 86, 77)
    return canvas.jpeg()


def _dawn() -> bytes:
    canvas = Canvas(*_SIZE, "#f29c9c", "#fff3c9")
    canvas.disc("#fff8e6", 128, 52, 14)
    for x, y, length in [(22, 20, 44), (40, 26, 36), (150, 16, 34)]:
        canvas.box("#ffffff55", x, y, x + length, y + 3.5, radius=1.7)
    canvas.oval("#c98f9c", -40, 48, 80, 95)
    canvas.oval("#a97b93", 30, 59, 104, 82)
    _sea(canvas, "#6fa9ae", "#fff3d6b0", under_x=128)
    canvas.box("#cf4a38", 174, 55, 178, 61)
    canvas.box("#fff6e3", 164, 60, 184, 66, radius=1)
    canvas.shape("#23414f", 158, 65, 193, 64, 188, 71, 160, 71)
    canvas.shape("#23414f", 22, 83, 96, 83, 86, 86, 32, 86)
    for x in (43, 54, 65, 76):
        canvas.line("#cf4a38", x, 83, x + 1.5, 77.5, width=2.8)
        canvas.disc("#23414f", x + 2, 75.3, 1.7)
        canvas.line("#fff6e3", x - 1, 80, x - 10, 91, width=0.7)
    return canvas.jpeg()


def _night() -> bytes:
    canvas = Canvas(*_SIZE, "#0c1230", "#3a4a8c")
    _stars(canvas, 220, down_to=80)
    for colour, radius in [("#ffe9b018", 8), ("#ffe9b030", 4.5), ("#ffe9b0", 2.2)]:
        canvas.disc(colour, 142, 24, radius)
    canvas.oval("#1d2752", 90, 80, 260, 140)
    canvas.line("#8d9ac9", 66, 55, 80, 45, width=4)
    canvas.disc("#d5dbf0", 60, 60, 14)
    canvas.box("#aab4d9", 44, 60, 76, 80)
    canvas.box("#ffc857", 57, 66, 63, 78, radius=2.5)
    canvas.oval("#0d1330", -40, 75, 160, 150)
    return canvas.jpeg()


PICTURES = {
    "dusk": Picture(_dusk, "A red and white lighthouse shines over the sea at sunset."),
    "dawn": Picture(_dawn, "A rowing four, well behind a ferry, under a pink sky."),
    "night": Picture(_night, "An observatory points its telescope at one bright planet."),
}
