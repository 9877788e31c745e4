"""Times in whole numbers. The inner rounding keeps an error in the last bit from costing a unit."""

import math


def scaled_up(time: float, scale: float) -> int:
    return math.ceil(round(time * scale, 6))


def scaled_down(time: float, scale: float) -> int:
    return math.floor(round(time * scale, 6))
