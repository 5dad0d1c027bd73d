"""The limits as docs/reference/limits.md states them."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/reference/limits.md").read_text(encoding="utf-8")
_ROWS = re.findall(r"^\|[^|]+\| ([\d,]+)[^|]*\|(?:.*\|)? `([\w.]+)` \|$", PAGE, re.MULTILINE)
STATED = {name: int(figure.replace(",", "")) for figure, name in _ROWS}
