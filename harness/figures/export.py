"""Write figures as PDF, SVG and PNG files of a given width."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import vl_convert

from harness.errors import InputError
from harness.figures import standalone
from harness.figures.figure import spec_of
from harness.figures.narrow import Spec
from harness.results.csv_files import write_csv
from harness.settings.common import FigureSettings

MM_AN_INCH = 25.4
# At the first density the figures' type is 7.2 points; at the second, the smallest is 6.
PIXELS_AN_INCH, MOST_PIXELS_AN_INCH = 110, 120
MOST_PIXELS = 400_000_000
_AXIS_PIXELS, _LEAST_PIXELS = 60, 345
_PAGE_PIXELS, _AROUND_ROWS = 1040, 300  # a page is 240 mm high
_PARTS = ("layer", "hconcat", "vconcat", "concat")
_SIZE = re.compile(r'width="([\d.]+)" height="([\d.]+)"')


def export_figures(figures: Mapping[str, Any], folder: Path, settings: FigureSettings) -> list[str]:
    """Write each figure in each format, with its caption and its data; ``figures.json`` lists all.

    A figure that can't be made as narrow as was asked gets a wider file, and never smaller type.
    """
    folder.mkdir(parents=True, exist_ok=True)
    written: list[str] = []
    for stem, chart in zip(_file_stems(figures), figures.values(), strict=True):
        spec = spec_of(chart)
        pages = svg_pages(spec, settings.figure_width_mm)
        for number, svg in enumerate(pages, 1):
            name = f"{stem}-{number}of{len(pages)}" if len(pages) > 1 else stem
            for kind in dict.fromkeys(settings.figures):
                (folder / f"{name}.{kind}").write_bytes(_convert(svg, kind, settings))
                written.append(f"{name}.{kind}")
        (folder / f"{stem}.txt").write_text(standalone.caption(spec) + "\n", encoding="utf-8")
        write_csv(standalone.data_of(spec), folder / f"{stem}.csv")
        written += [f"{stem}.txt", f"{stem}.csv"]
    (folder / "figures.json").write_text(json.dumps(written, indent=1) + "\n", encoding="utf-8")
    return written


def svg_pages(spec: Spec, width_mm: float) -> list[str]:
    """Lay a figure out for this width. One with too many rows for a page takes several."""
    pages, count = _across(spec, width_mm), 1
    field, groups, everywhere = _row_groups(spec)
    while (height := max(_size(page)[1] for page in pages)) > _PAGE_PIXELS and count < len(groups):
        needed = count * (height - _AROUND_ROWS) / (_PAGE_PIXELS - _AROUND_ROWS)
        count, pages = min(math.ceil(needed), len(groups)), []
        for number, own in enumerate(np.array_split(range(len(groups)), count), 1):
            part = _with_rows(spec, field, {*everywhere, *chain(*(groups[at] for at in own))})
            meta = part.setdefault("usermeta", {})
            meta["about"] = [*meta.get("about", ()), f"Part {number} of {count} of the rows"]
            pages += _across(part, width_mm)
    return pages


def _row_groups(spec: Spec) -> tuple[str, list[list[Any]], list[Any]]:
    """Give the field that tells rows apart, the rows that stay together, and those on every page.

    A minor row stays under its main row and a row under its heading. A highlighted row is on every
    page, and so is a lone main row, whose minor rows are shared out.
    """
    for axis in _name_axes(spec):
        return axis["field"], [[name] for name in axis["scale"]["domain"]], []
    rows = spec.get("datasets", {}).get("rows", ())
    by_position = {row["position"]: row for row in rows if "position" in row}
    groups: list[list[int]] = []
    for position, row in sorted(by_position.items()):
        is_headed = groups and by_position[groups[-1][0]].get("heading") and not row.get("heading")
        if groups and (row.get("minor") or is_headed):
            groups[-1].append(position)
        else:
            groups.append([position])
    if len(groups) == 1:
        return "position", [[row] for row in groups[0][1:]], groups[0][:1]
    everywhere = [
        row for group in groups if by_position[group[0]].get("highlight") for row in group
    ]
    return "position", [group for group in groups if group[0] not in everywhere], everywhere


def _name_axes(node: Spec) -> Iterator[Spec]:
    """Find the y axes that list their rows' names, in both of a figure's layouts."""
    y = node.get("encoding", {}).get("y", {})
    if y.get("type") == "nominal" and isinstance(y.get("scale", {}).get("domain"), list):
        yield y
    parts = [part for key in _PARTS for part in node.get(key) or ()]
    for part in (*parts, *filter(None, [node.get("usermeta", {}).get("narrow")])):
        yield from _name_axes(part)


def _with_rows(spec: Spec, field: str, kept: set[Any]) -> Spec:
    part: Spec = deepcopy(spec | {"datasets": {}})
    for name, rows in spec["datasets"].items():
        part["datasets"][name] = [row for row in rows if field not in row or row[field] in kept]
    for axis in _name_axes(part):
        if axis["field"] == field:
            axis["scale"]["domain"] = [name for name in axis["scale"]["domain"] if name in kept]
    return part


def _across(spec: Spec, width_mm: float) -> list[str]:
    """Take the narrow layout if need be. Only a grid of many columns takes several pages.

    ``figure.js`` does the same for the screen, a printout and a saved file.
    """
    meta = spec.get("usermeta", {})
    room = max(width_mm / MM_AN_INCH * PIXELS_AN_INCH, _LEAST_PIXELS)
    most = room * MOST_PIXELS_AN_INCH / PIXELS_AN_INCH
    if meta.get("narrowest", 0) <= most or not meta.get("narrow"):
        svg = _svg(spec, room, meta.get("narrowest", 0))
        if _size(svg)[0] <= most or not meta.get("narrow"):
            return [svg]
    spec = {key: part for key, part in (spec | meta["narrow"]).items() if part is not None}
    if not (grid := meta.get("grid")):
        return [_svg(spec, room, 0)]
    columns = spec["params"][0]["value"]
    pages = math.ceil(len(columns) / max(1, (most - grid["around"]) // grid["step"]))
    parts = [part.tolist() for part in np.array_split(np.array(columns, object), pages)]
    least = grid["around"] + len(parts[0]) * grid["step"]
    return [_svg(spec | {"params": [{"name": "columns", "value": p}]}, room, least) for p in parts]


def _svg(spec: Spec, room: float, narrowest: float) -> str:
    spec = standalone.with_heading(spec, room)
    if "autosize" in spec:
        width = max(room, narrowest)
        factor = (width - _AXIS_PIXELS) / (spec.get("width", width) - _AXIS_PIXELS)
        return _render(_stretched(spec, factor) | {"width": width})
    bare = spec | {"title": ""}
    natural, wider = (_size(_render(_stretched(bare, factor)))[0] for factor in (1, 1.5))
    factor = 1 + 0.5 * (room - natural) / (wider - natural) if wider > natural else 1
    return _render(_stretched(spec, max(factor, 0.75)))


def _stretched(node: Any, factor: float) -> Any:
    """Widen every panel by a factor, and heighten it too unless its rows set its height."""
    if isinstance(node, list):
        return [_stretched(item, factor) for item in node]
    panel = dict(node)
    for key, times in (("width", factor), ("height", max(factor, 0.8))):
        if isinstance(panel.get(key), int | float):
            panel[key] = round(panel[key] * times)
    for key in {*_PARTS, "spec"} & panel.keys():
        panel[key] = _stretched(panel[key], factor)
    return panel


def _render(spec: Spec) -> str:
    return vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])


def _size(svg: str) -> tuple[float, float]:
    found = _SIZE.search(svg)
    assert found is not None
    return float(found[1]), float(found[2])


def _convert(svg: str, kind: str, settings: FigureSettings) -> bytes:
    width, height = _size(svg)

    def resized(new_width: float, unit: str = "") -> str:
        size = f'width="{new_width:.3f}{unit}" height="{new_width * height / width:.3f}{unit}"'
        return _SIZE.sub(size, svg, count=1)

    inches = max(settings.figure_width_mm / MM_AN_INCH, width / MOST_PIXELS_AN_INCH)
    if kind == "svg":
        return resized(inches * MM_AN_INCH, "mm").encode()
    if kind == "pdf":
        return vl_convert.svg_to_pdf(resized(inches * 72))
    pixels = round(inches * settings.dpi)
    if pixels**2 * height / width > MOST_PIXELS:
        raise InputError(
            f"a PNG would have over {MOST_PIXELS // 10**6} million pixels",
            place=f"dpi={settings.dpi}",
            fix="lower dpi or figure_width_mm, or export pdf or svg",
        )
    # The converter counts 72 units to an inch, and cuts off a fraction of a pixel.
    return vl_convert.svg_to_png(resized((pixels + 0.3) * 72 / settings.dpi), ppi=settings.dpi)


def _file_stems(names: Mapping[str, Any]) -> list[str]:
    """Make names that are safe and distinct on any file system, whatever ids they hold."""
    stems: dict[str, str] = {}
    for name in names:
        stem = base = standalone.file_stem(name)
        copies = 1
        while stem.casefold() in stems:
            copies += 1
            stem = f"{base}_{copies}"
        stems[stem.casefold()] = stem
    return list(stems.values())
