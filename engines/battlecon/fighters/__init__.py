"""One module for each fighter."""

from facedown.engines.battlecon.fighters.cadenza import CADENZA
from facedown.engines.battlecon.fighters.karin import KARIN
from facedown.engines.battlecon.fighters.kimbhe import KIMBHE

KITS = {kit.id: kit for kit in (CADENZA, KIMBHE, KARIN)}
