"""A card's pages lose nothing, and a line that is longer than a page is cut between words."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.views.kit.card import PAGE_CHARACTERS, PAGE_LINES, Card


@pytest.mark.parametrize("words", [[f"Goblin{n}," for n in range(900)], ["x" * 7000, "end"]])
def test_a_long_line_goes_on_over_pages(words):
    card = Card("", "Title", [" ".join(words)])
    last = card.turned_to(99).page
    pages = [card.turned_to(page).lines[0] for page in range(1, last + 1)]
    assert max(map(len, pages)) <= PAGE_CHARACTERS
    assert "".join("".join(pages).split()) == "".join(words)
    assert {word for word in words if len(word) < PAGE_CHARACTERS} <= set(" ".join(pages).split())


@given(st.lists(st.sampled_from([0, 0, 1, 40, 900]), max_size=200))
def test_pages_hold_each_line_once_and_none_is_empty(lengths):
    lines = [f"{at:03}" + "x" * length if length else "" for at, length in enumerate(lengths)]
    pages = [Card("", "Title", lines).turned_to(1)]
    while pages[-1].has_more:
        pages.append(Card("", "Title", lines).turned_to(len(pages) + 1))
    shown = [page.lines[0].replace("\u200b", "").split() for page in pages]
    assert [line for page in shown for line in page] == list(filter(None, lines))
    assert all(shown) or not any(lines)
    assert max(map(len, shown)) <= PAGE_LINES


def test_a_page_works_out_only_one_line_of_the_next():
    numbers = iter(range(500))
    assert Card("", "Title", further=map(str, numbers)).turned_to(1).has_more
    assert next(numbers) == PAGE_LINES + 1
