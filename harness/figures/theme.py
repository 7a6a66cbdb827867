"""The colours and type of every figure.

Categories take the palette of Okabe and Ito, and signed values a blue-to-orange ramp. Readers
with any of the common colour deficiencies can tell both apart.
"""

from typing import Any

BLUE, VERMILION, GREEN, PURPLE = "#0072B2", "#D55E00", "#009E73", "#CC79A7"
ORANGE, SKY, BLACK, YELLOW = "#E69F00", "#56B4E9", "#000000", "#F0E442"
PALETTE = (BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY, BLACK, YELLOW)
PALETTES = {
    "okabe_ito": PALETTE,
    # Paul Tol's bright scheme, which is as safe.
    "tol": ("#4477AA", "#EE6677", "#228833", "#AA3377", "#CCBB44", "#66CCEE", BLACK, "#BBBBBB"),
    "grey": ("#707070", BLACK, "#a0a0a0", "#404040", "#888888", "#b8b8b8", "#202020", "#585858"),
}
INK, MUTED, GREY, FAINT = "#1f2933", "#5b6672", "#a9b2bc", "#e9ecef"
LOW_RISK, HIGH_RISK = BLUE, VERMILION
GROUP_COLORS = {"low": LOW_RISK, "middle": GREEN, "high": HIGH_RISK}
# Light enough at both ends for dark text.
DIVERGING = ("#4f9bd0", "#abd0e9", "#fbfbf9", "#f9c894", "#e8853a")
DASHES = ((1, 0), (6, 3), (2, 2), (8, 3, 2, 3))
FONT = "Arial, Liberation Sans, Helvetica, DejaVu Sans, sans-serif"

_GUIDE = {"labelFontSize": 11, "labelColor": INK, "titleFontSize": 11, "titleColor": INK}
_GUIDE |= {"titleFontWeight": "normal", "labelLimit": 320}

CONFIG: dict[str, Any] = {
    "font": FONT,
    "background": "white",
    "view": {"stroke": None, "continuousWidth": 360, "continuousHeight": 260},
    "axis": _GUIDE
    | {"grid": False, "gridColor": FAINT, "domainColor": MUTED, "tickColor": MUTED}
    | {"titlePadding": 8, "labelSeparation": 4},
    "axisYDiscrete": {"labelLimit": 480},
    "legend": _GUIDE | {"titleLimit": 320},
    "header": _GUIDE,
    "title": {"anchor": "start", "fontSize": 12, "color": INK, "offset": 10}
    | {"subtitleFontSize": 11, "subtitleColor": MUTED, "subtitlePadding": 4},
    "text": {"fontSize": 11, "color": INK},
    "mark": {"color": BLUE},
    "range": {"category": list(PALETTE), "diverging": list(DIVERGING)},
}
FOREST_TEXT_COLUMNS = 5
LINE = 13
"""The height of a line of text, in pixels."""
