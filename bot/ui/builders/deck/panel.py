"""The builder's message: the Dealer so far, the controls of one page, and the way to save."""

from typing import get_args

import discord

from bot.rules.deck.legality import MOST_TOLD
from bot.rules.deck.plan import Page, Plan
from bot.rules.deck.stats import CAPS
from bot.rules.text import listed, shorten
from bot.services.deck.building import Building
from bot.services.report import Step
from bot.ui.builders.deck.pages import answer_rows, page_rows
from bot.ui.games.deck import build_sections, xp_line
from bot.ui.markdown import MAX_CONTENT, MAX_FIELD, escape, pack
from bot.ui.reply import Reply
from bot.ui.sheet import COLOUR


def panel(building: Building | None) -> Reply:
    """With nothing left to build, it says so in the builder's place."""
    if building is None:
        return Reply(text="Saved.", private=True, in_place=True)
    token, plan = building.token, building.plan
    tabs = [
        Step(page.title(), "deck-page", (token, page), "primary" if page == plan.page else "plain")
        for page in get_args(Page)
    ]
    rows = [tabs, *(answer_rows(token, plan) or page_rows(token, plan)), _actions(token, plan)]
    notices = pack((f"⚠️ {escape(each)}" for each in building.notices[:MOST_TOLD]), MAX_CONTENT)
    return Reply(text="".join(notices[:1]), embeds=[_embed(building)], rows=rows, private=True, in_place=True)


def _embed(building: Building) -> discord.Embed:
    """What matters most comes last, beside the controls, where a phone shows it."""
    plan, build = building.plan, building.plan.build
    subtitle = " · ".join(filter(None, (build.calling, escape(plan.background))))
    embed = discord.Embed(title=escape(building.name or "New Dealer"), description=subtitle, colour=COLOUR)
    numbers = (
        f"HP {build.max_hp} · PP {build.max_pp} · Rest Cards {build.max_hp}\n"
        f"Armor Range {build.final_armor_range} · Speed {build.speed}"
    )
    for heading, text in (*build_sections(build), (xp_line(build), numbers), ("Before saving", _to_do(plan))):
        if text:
            embed.add_field(name=heading, value=shorten(text, MAX_FIELD), inline=False)
    return embed.set_footer(text=_advice(plan))


def _to_do(plan: Plan) -> str:
    lines = [f"❌ {escape(each.text)}" for each in plan.problems[:MOST_TOLD]]
    if plan.missing:
        lines.append(f"Choose {listed(plan.missing)}.")
    elif _has_leftovers(plan):
        lines.append(f"⚠️ {plan.build.xp_left} XP is unspent. It is kept for later.")
    return "\n".join(lines)


def _has_leftovers(plan: Plan) -> bool:
    return not plan.saved and plan.can_save and plan.build.xp_left > 0


def _advice(plan: Plan) -> str:
    if not plan.saved:
        lowering = "Lowering one refunds XP."
    else:
        lowering = "This respec can lower one as far as 0." if plan.saved.may_respec else "Lowering one takes a respec."
    match plan.page:
        case "role":
            return "Changing Role forfeits the Powers that need the old one."
        case "attributes" | "skills":
            return f"The cap at this level is +{CAPS[plan.build.level]}. {lowering}"
        case "powers":
            return "Only those that you can take and afford are listed."
        case _:
            return (
                "Removing one costs the XP that it gave." if plan.saved else "Take up to four, for at most 4 XP in all."
            )


def _actions(token: int, plan: Plan) -> list[Step]:
    steps = [] if plan.saved else [Step("Name", "deck-form", (token, "name"), "plain" if plan.name else "primary")]
    if plan.page == "powers" or (plan.page == "vulnerabilities" and not plan.saved):
        steps.append(Step("Find or invent", "deck-form", (token, plan.page)))
    else:
        steps.append(Step("Type scores", "deck-form", (token, "scores")))
    anyway = _has_leftovers(plan)
    label = "Save anyway" if anyway else "Save"
    save = Step(label, "deck-save", (token, int(anyway)), "plain" if anyway else "good", disabled=not plan.can_save)
    return [*steps, save, Step("Start over", "deck-over", (token,), "danger")]
