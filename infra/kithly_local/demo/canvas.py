"""Flat shapes with smooth edges, on a grid that is 100 units high."""

from io import BytesIO

from PIL import Image, ImageDraw, ImageOps

_OVERSAMPLE = 2  # Pillow draws jagged edges, which shrinking smooths.


class Canvas:
    def __init__(self, width: int, height: int, top: str, bottom: str | None = None) -> None:
        """In pixels. The background fades from `top` to `bottom`."""
        fade = ImageOps.colorize(Image.linear_gradient("L"), top, bottom or top)
        size = width * _OVERSAMPLE, height * _OVERSAMPLE
        self._image = fade.resize(size, Image.Resampling.NEAREST)
        self._draw = ImageDraw.Draw(self._image, "RGBA")
        self._unit = self._image.height / 100

    def box(self, colour: str, *corners: float, radius: float = 0) -> None:
        self._draw.rounded_rectangle(self._pixels(corners), radius * self._unit, colour)

    def oval(self, colour: str, *corners: float) -> None:
        self._draw.ellipse(self._pixels(corners), colour)

    def disc(self, colour: str, x: float, y: float, radius: float) -> None:
        self.oval(colour, x - radius, y - radius, x + radius, y + radius)

    def shape(self, colour: str, *points: float) -> None:
        self._draw.polygon(self._pixels(points), colour)

    def line(self, colour: str, *points: float, width: float) -> None:
        self._draw.line(self._pixels(points), colour, round(width * self._unit), "curve")

    def jpeg(self) -> bytes:
        self._image.reduce(_OVERSAMPLE).save(output := BytesIO(), "JPEG", quality=92, subsampling=0)
        return output.getvalue()

    def _pixels(self, units: tuple[float, ...]) -> list[float]:
        return [each * self._unit for each in units]
