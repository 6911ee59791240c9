"""Options that Pathfinder's building commands share."""

from typing import Annotated

from bot.rules.pathfinder.abilities import ALTERNATIVE, CLASSIC, DEFENCES, SKILLS
from bot.rules.pathfinder.catalogue import ANCESTRIES, BACKGROUNDS, CLASSES
from bot.rules.pathfinder.hero import FEATS, TOP_LEVEL
from bot.ui.options import Between, Suggested

AncestryName = Annotated[str, Suggested(ANCESTRIES)]
BackgroundName = Annotated[str, Suggested(BACKGROUNDS)]
ClassName = Annotated[str, Suggested(CLASSES)]
Key = Annotated[str, Suggested({**CLASSIC.names, **ALTERNATIVE.names}.values())]
Level = Annotated[int, Between("A level", 1, TOP_LEVEL)]
Skills = Annotated[str, Suggested((*SKILLS, *DEFENCES), ",")]
Feats = Annotated[str, Suggested(FEATS.values(), ",")]
