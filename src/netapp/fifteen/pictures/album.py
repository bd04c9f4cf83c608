"""Which picture belongs to which level."""

from functools import cache

from netapp.fifteen.pictures import land, night, water
from netapp.fifteen.pictures.shapes import Scene
from netapp.fifteen.words import _

_SCENES = (
    *(water.sailing, land.balloons, night.cat, land.windmill, water.reef, land.train),
    *(night.owl, water.whale, land.snowman, water.lighthouse, night.robot, night.rocket),
)


@cache
def scene_of(level: int) -> Scene:
    return _SCENES[level - 1]()


def title_of(level: int) -> str:
    return (
        _("Morning sail"),
        _("Up and away"),
        _("The window seat"),
        _("Tulip time"),
        _("The reef"),
        _("The mountain line"),
        _("Night watch"),
        _("A big splash"),
        _("First snow"),
        _("The way home"),
        _("Robot disco"),
        _("To the stars"),
    )[level - 1]
