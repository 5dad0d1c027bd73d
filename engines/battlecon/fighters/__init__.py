"""One module for each fighter."""

from facedown.engines.battlecon.fighters.alexian import ALEXIAN
from facedown.engines.battlecon.fighters.cadenza import CADENZA
from facedown.engines.battlecon.fighters.hikaru import HIKARU
from facedown.engines.battlecon.fighters.karin import KARIN
from facedown.engines.battlecon.fighters.khadath import KHADATH
from facedown.engines.battlecon.fighters.kimbhe import KIMBHE
from facedown.engines.battlecon.fighters.luc import LUC
from facedown.engines.battlecon.fighters.mikhail import MIKHAIL
from facedown.engines.battlecon.fighters.rukyuk import RUKYUK

KITS = {
    kit.id: kit for kit in (CADENZA, KIMBHE, KARIN, HIKARU, LUC, MIKHAIL, KHADATH, RUKYUK, ALEXIAN)
}
