"""The one way to say no."""


class Refusal(Exception):
    """Stops an action, changing nothing. Its plain text says what to do instead."""


class Unreadable(Refusal):
    """A stored record no longer matches its model."""


def quoted(text: str) -> str:
    """What someone typed, short enough to repeat in a refusal."""
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"
