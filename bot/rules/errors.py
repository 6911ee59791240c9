"""How a rule says no."""


class Refusal(Exception):
    """Something that cannot be done. The message is plain text for the player: why, and what to do instead."""


def require_between(what: str, value: int, lowest: int, highest: int) -> int:
    if not lowest <= value <= highest:
        raise Refusal(f"{what} must be from {lowest:,} to {highest:,}, not {value:,}.")
    return value
