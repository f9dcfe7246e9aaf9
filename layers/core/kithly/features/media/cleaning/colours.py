"""Video and HEIC name their colours by the codes of ITU-T H.273, which JPEG and WebP cannot carry.

FFmpeg can convert them, but takes seconds to prepare each conversion.
"""

from functools import cache
from math import exp, log
from operator import mul

from PIL import Image
from PIL.ImageFilter import Color3DLUT

_BT2020, _DISPLAY_P3 = 9, 12
_PQ, _HLG = 16, 18
_TO_SRGB = {
    _BT2020: ((1.6605, -0.5876, -0.0728), (-0.1246, 1.1329, -0.0083), (-0.0182, -0.1006, 1.1187)),
    _DISPLAY_P3: ((1.2249, -0.2249, 0), (-0.0421, 1.0421, 0), (-0.0196, -0.0786, 1.0983)),
}
_UNCHANGED = ((1, 0, 0), (0, 1, 0), (0, 0, 1))
_WHITE_NITS = 203
_PEAK_NITS = {_PQ: 10_000, _HLG: 1000}
_KNEE, _WHITE = 0.7, 0.85
"""HDR's light is kept up to the knee, and its white is dimmed to leave room for highlights."""


def in_srgb(image: Image.Image, primaries: int, transfer: int) -> Image.Image:
    if primaries not in _TO_SRGB and transfer not in _PEAK_NITS:
        return image
    colour = image.convert("RGBA" if image.has_transparency_data else "RGB")
    return colour.filter(_table(primaries, transfer))


@cache
def _table(primaries: int, transfer: int) -> Color3DLUT:
    def convert(*signal: float) -> tuple[float, ...]:
        light = [_light(value, transfer) for value in signal]
        mixed = (sum(map(mul, light, row)) for row in _TO_SRGB.get(primaries, _UNCHANGED))
        return tuple(map(_srgb_signal, mixed))

    return Color3DLUT.generate(33, convert)


@cache
def _light(signal: float, transfer: int) -> float:
    """1 is white. HDR goes beyond it, so its highlights are eased in below."""
    if transfer == _PQ:
        root = signal ** (1 / 78.84375)
        nits = 10_000 * (max(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** 6.2773946
    elif transfer == _HLG:
        loader = signal**2 / 3 if signal <= 0.5 else (exp((signal - 0.5599) / 0.1788) + 0.2847) / 12
        nits = 1000 * loader**1.2
    else:
        return signal / 12.92 if signal <= 0.04045 else ((signal + 0.055) / 1.055) ** 2.4
    if (light := nits / _WHITE_NITS) <= _KNEE:
        return light
    if light <= 1:
        return _KNEE + (_WHITE - _KNEE) * (light - _KNEE) / (1 - _KNEE)
    # Each stop from white to the peak gets an equal share of what is left.
    return _WHITE + (1 - _WHITE) * log(light, _PEAK_NITS[transfer] / _WHITE_NITS)


def _srgb_signal(light: float) -> float:
    light = min(max(light, 0), 1)
    return 12.92 * light if light <= 0.0031308 else 1.055 * light ** (1 / 2.4) - 0.055
