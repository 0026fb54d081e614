"""English nouns, from plural to singular and back. Each gives candidates, of which at most one is right."""

_ENDINGS = (
    ("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"), ("i", "us"), ("ae", "a"),
    ("ice", "ouse"), ("eese", "oose"), ("children", "child"), ("oxen", "ox"), ("pes", "ps"), ("people", "person"),
)  # fmt: skip
_PLURAL_ENDINGS = tuple(many for many, _ in _ENDINGS)
_REGULAR = tuple((many, one) for many, one in _ENDINGS if not one)
_IRREGULAR_SINGULARS = tuple(one for _, one in _ENDINGS if one)


def singulars(noun: str) -> list[str]:
    """A noun that looks singular has none."""
    lower = noun.lower()
    if not lower.endswith(_PLURAL_ENDINGS) or lower.endswith("ss"):
        return []
    return list(filter(None, [noun[: -len(many)] + one for many, one in _ENDINGS if lower.endswith(many)]))


def plurals(noun: str) -> list[str]:
    """Of a noun in lower case."""
    endings = _ENDINGS if noun.endswith(_IRREGULAR_SINGULARS) else _REGULAR
    found = [noun.removesuffix(one) + many for many, one in endings if noun.endswith(one)]
    return [plural for plural in found if noun and not plural.endswith("ss")]
