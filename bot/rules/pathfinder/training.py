"""Reading the skills and feats that a player types onto a sheet."""

import re

from bot.rules.errors import Refusal, require_between
from bot.rules.names import MAX_NAME, choose, fold, matches
from bot.rules.pathfinder.abilities import DEFENCES, SKILLS, governing
from bot.rules.pathfinder.hero import FEATS, MAX_STATS, RANKS, Hero, stat_title
from bot.rules.text import bounded, plain_signs, shorten

MAX_LIST_TEXT = 2000

_SEPARATOR = re.compile(r"[,;\n|/]| and ")
_TOTAL = re.compile(r"([-+]?) ?([0-9]+)")
_RANK_WORDS = {word: rank for rank, name in enumerate(RANKS) for word in (name, name[0], name[:3])}
_EARLIEST_SKILL_RANK = {2: 2, 3: 7, 4: 15}


def with_skills(hero: Hero, text: str) -> Hero:
    """Apply `diplomacy expert, medicine, reflex +9`: a bare name is trained, and a signed number is the total."""
    for entry in _entries(text, "Skills"):
        stat, rank, total = _read_skill(entry)
        if stat not in hero.ranks and len(hero.ranks) == MAX_STATS:
            raise Refusal(f"A sheet holds at most {MAX_STATS} skills and Lores. Leave some out.")
        if rank is None:
            rank = 1 if total is None else _likely_rank(hero, stat, total)
        bonuses = {name: bonus for name, bonus in hero.bonuses.items() if name != stat}
        hero = hero.but(ranks={**hero.ranks, stat: rank}, bonuses=bonuses)
        if total is not None and (bonus := total - hero.having(drained=0).stat(stat).value):
            hero = hero.but(bonuses={**bonuses, stat: bonus})
    return hero


def with_feats(hero: Hero, text: str) -> Hero:
    """Apply `toughness, diehard`. Only the feats that change Breather's sums are known."""
    by_title = {title: feat for feat, title in FEATS.items()}
    named = [choose(entry, by_title, "feat that Breather uses") for entry in _entries(text, "Feats")]
    return hero.but(feats={**hero.feats, **dict.fromkeys(named, True)})


def _entries(text: str, what: str) -> list[str]:
    line = plain_signs(bounded(text.replace("\n", ","), what, MAX_LIST_TEXT))
    return [entry.strip() for entry in _SEPARATOR.split(line) if fold(entry) not in ("", "none")]


def _read_skill(entry: str) -> tuple[str, int | None, int | None]:
    totals = _TOTAL.findall(entry)
    if len(totals) > 1 or (totals and not totals[0][0]):
        raise Refusal(
            f"In “{shorten(entry, 40)}”, give one total with its sign, like “stealth +7”, "
            "or a rank, like “stealth expert”. Put commas between skills."
        )
    total = require_between("A total", int("".join(totals[0])[:6]), -20, 80) if totals else None
    words = re.sub(r"[():=]", " ", _TOTAL.sub(" ", entry)).lower().split()
    ranks = [_RANK_WORDS[word] for word in words if word in _RANK_WORDS]
    if len(ranks) > 1:
        raise Refusal(f"“{shorten(entry, 40)}” has two ranks. Put commas between skills.")
    return _stat([word for word in words if word not in _RANK_WORDS]), ranks[0] if ranks else None, total


def _stat(words: list[str]) -> str:
    if "lore" in words:
        return bounded(" ".join([*(word for word in words if word != "lore"), "lore"]), "A Lore's name", MAX_NAME)
    stats = {stat_title(stat): stat for stat in (*DEFENCES, *SKILLS)}
    words = [word for word in words if word != "save"]
    if len(words) > 1 and all(matches(word, stats) for word in words):
        raise Refusal("Put commas between skills, like “diplomacy expert, medicine”.")
    return choose(" ".join(words), stats, "skill or save")


def _likely_rank(hero: Hero, stat: str, total: int) -> int:
    """The highest rank that a typed total has room for, so that it goes on to move with level."""
    proficiency = total - hero.mod(governing(stat, hero.alternative))
    if proficiency <= 0:
        return 0
    earliest = {**_EARLIEST_SKILL_RANK, 2: 1, 4: 13} if stat in DEFENCES else _EARLIEST_SKILL_RANK
    fitting = [rank for rank, level in earliest.items() if level <= hero.level <= proficiency - 2 * rank]
    return max(fitting, default=1)
