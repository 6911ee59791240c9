"""The builder in which Labyrinths & Liontaurs dice are placed."""

from bot.rules.liontaurs.rolling import BASE, Rolling, write_race
from bot.rules.liontaurs.sheet import ABILITIES
from bot.rules.names import MAX_NAME
from bot.rules.scores import write_scores
from bot.rules.text import listed
from bot.services.drafts import Draft
from bot.services.report import Step
from bot.ui.builders.frame import panel
from bot.ui.forms import Field
from bot.ui.games.liontaurs import score_line
from bot.ui.reply import Reply, rows_of


def builder(draft: Draft[Rolling]) -> Reply:
    token, rolling = draft.token, draft.state
    lines = [
        f"Labyrinths & Liontaurs · attempt {rolling.attempt}",
        f"Lionheart maximum {rolling.lionheart}",
        f"Race bonuses: {write_race(rolling.race)}" if rolling.race is not None else "",
    ]
    no_race = "⚠️ No race bonuses yet. Press *Race*." if rolling.race is None else ""
    sections = {
        "Scores": [_score(rolling, code) for code in ABILITIES.codes],
        "Before you save": [f"It needs {listed(rolling.missing)}." if rolling.missing else "", no_race],
    }
    places = []
    if rolling.unplaced:
        face = rolling.unplaced[0]
        left = " ".join(str(BASE + each) for each in rolling.unplaced)
        sections[f"Which ability takes the {BASE + face}?"] = [f"Left to place: {left}"]
        places = [
            Step(code.title(), "lion-place", (token, code, face), "primary", disabled=code in rolling.placed)
            for code in ABILITIES.codes
        ]
    forms = {"name": "Name", "race": "Race", "scores": "Type scores"}
    anyway = rolling.race is None and not rolling.missing
    finish = [
        Step(
            "Save anyway" if anyway else "Save",
            "lion-save",
            (token,),
            "danger" if anyway else "good",
            bool(rolling.missing),
        ),
        Step("Place again", "lion-clear", (token,), disabled=not rolling.placed),
        Step("Start over", "lion-roll", (token,)),
    ]
    asks = [Step(label, "lion-ask", (token, key)) for key, label in forms.items()]
    return panel(rolling.name, lines, sections, [*rows_of(places, 3), asks, finish])


def _score(rolling: Rolling, code: str) -> str:
    if code in rolling.placed:
        return score_line(code, rolling.score(code, rolling.placed[code]))
    return f"{code.title()} …" + (f" (+{rolling.bonus(code)})" if rolling.bonus(code) else "")


def form_field(rolling: Rolling, key: str) -> Field:
    if key == "name":
        return Field(key, "Name", rolling.name or "", required=True, limit=MAX_NAME)
    if key == "race":
        return Field(key, "Race bonuses", write_race(rolling.race) if rolling.race else "", "Like: str +1, con +1")
    placed = write_scores({code: BASE + rolling.placed[code] for code in ABILITIES.codes if code in rolling.placed})
    hint = f"{' '.join(map(str, rolling.dice_scores))}, in the order Str Int Wis Dex Con Cha, or with names"
    return Field(key, "Scores before race", placed, hint, required=True)
