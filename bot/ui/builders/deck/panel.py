"""The builder's message: the Dealer so far, the controls of one page, and the way to save."""

from typing import get_args

from bot.rules.deck.legality import MOST_TOLD
from bot.rules.deck.plan import Page, Plan
from bot.rules.deck.stats import ATTRIBUTE_COSTS, CAPS
from bot.rules.text import listed, shorten
from bot.services.deck.building import Building
from bot.services.report import Step
from bot.ui.builders import frame
from bot.ui.builders.deck.pages import answer_rows, page_rows
from bot.ui.games.deck import build_sections, xp_line
from bot.ui.markdown import MAX_FIELD, escape
from bot.ui.reply import Reply


def panel(building: Building) -> Reply:
    """What matters most comes last, beside the controls, where a phone shows it."""
    token, plan, build = building.token, building.plan, building.plan.build
    tabs = [
        Step(page.title(), "deck-page", (token, page), "primary" if page == plan.page else "plain")
        for page in get_args(Page)
    ]
    numbers = (
        f"HP {build.max_hp} · PP {build.max_pp} · Rest Cards {build.max_hp}\n"
        f"Armor Range {build.final_armor_range} · Speed {build.speed}\n*{_advice(plan)}*"
    )
    notices = "\n".join(map(escape, building.notices[:MOST_TOLD]))
    sections = [*build_sections(build), (xp_line(build), numbers), ("Before saving", _to_do(plan)), ("⚠️ Note", notices)]
    return frame.panel(
        building.name,
        [build.calling if build.role else f"Level {build.level}", escape(plan.background)],
        {heading: [shorten(text, MAX_FIELD)] for heading, text in sections},
        [tabs, *(answer_rows(token, plan) or page_rows(token, plan)), _actions(token, plan)],
    )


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
    cap = CAPS[plan.build.level]
    match plan.page:
        case "role":
            return "Changing Role forfeits the Powers that need the old one."
        case "attributes":
            prices = listed(f"+{n} costs {ATTRIBUTE_COSTS[n]} XP" for n in range(1, cap + 1))
            return f"{prices}. {lowering}"
        case "skills":
            return f"The cap at this level is +{cap}. {lowering}"
        case "powers":
            return "Only Powers that you can take now are listed."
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
