"""A small line chart, as SVG."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import cycle

# Okabe and Ito's colours, which colour-blind readers can tell apart.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_LEFT, _RIGHT, _TOP, _BOTTOM = 60, 380, 15, 235


@dataclass(frozen=True)
class Chart:
    """A line chart: its axis titles, and each line's (x, y) points by name."""

    x_title: str
    y_title: str
    lines: Mapping[str, Sequence[tuple[float, float]]]

    def svg(self) -> str:
        """Render the chart with its legend as SVG."""
        xs, ys = (_ticks([point[axis] for line in self.lines.values() for point in line]) for axis in (0, 1))

        def x_of(x: float) -> str:
            return f"{_LEFT + (_RIGHT - _LEFT) * (x - xs[0]) / (xs[-1] - xs[0]):.0f}"

        def y_of(y: float) -> str:
            return f"{_BOTTOM - (_BOTTOM - _TOP) * (y - ys[0]) / (ys[-1] - ys[0]):.1f}"

        parts = [
            '<svg xmlns="http://www.w3.org/2000/svg" width="560" height="280" viewBox="0 0 560 280" '
            'font-family="sans-serif" font-size="12" text-anchor="middle">',
            '<rect width="560" height="280" fill="white"/>',
            f'<text x="{(_LEFT + _RIGHT) // 2}" y="272">{escape(self.x_title)}</text>',
            f'<text transform="translate(14 125) rotate(-90)">{escape(self.y_title)}</text>',
            *(f'<text x="{x_of(x)}" y="{_BOTTOM + 17}">{x:g}</text>' for x in xs),
        ]
        for y in ys:
            parts.append(f'<path d="M{_LEFT} {y_of(y)}H{_RIGHT}" stroke="#ddd"/>')
            parts.append(f'<text x="{_LEFT - 6}" y="{y_of(y)}" dy="4" text-anchor="end">{y:g}</text>')
        for row, ((name, line), colour) in enumerate(zip(self.lines.items(), cycle(_COLOURS))):
            key = _TOP + 10 + 18 * row
            path = "M" + " ".join(f"{x_of(x)},{y_of(y)}" for x, y in line) + f"M{_RIGHT + 12},{key}h18"
            parts.append(f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="2"/>')
            parts.append(f'<text x="{_RIGHT + 35}" y="{key + 4}" text-anchor="start">{escape(name)}</text>')
        return "\n".join([*parts, "</svg>\n"])


def _ticks(values: Sequence[float]) -> list[float]:
    """A few round numbers that span the values."""
    low, high = min(values), max(values)
    rough = (high - low or 1) / 5
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    first = math.floor(low / step)
    return [number * step for number in range(first, max(math.ceil(high / step), first + 1) + 1)]
