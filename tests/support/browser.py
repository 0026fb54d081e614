"""The practice table in Chromium, used as a person would: typing commands and pressing buttons."""

import os
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

from bot import practice
from tests.support.dice import Rigged

DESKTOP, PHONE = 1100, 380


class Screen:
    def __init__(self, page, dice):
        self.page = page
        self.dice = dice
        self.messages = page.locator("article.channel-message")

    async def view_as(self, name):
        async with self._answered("**/api/**"):
            await self.page.locator("#viewer-picker").select_option(label=name)

    async def type(self, command, **options):
        page = self.page
        await page.locator("#channel-composer-input").fill(f"/{command}")
        await page.locator(".command-entry-title").filter(has_text=f"/{command}").first.click()
        for name, value in options.items():
            box = page.locator(f'input[data-option="{name}"]')
            if not await box.count():
                if not await page.locator(f'.command-suggestion[data-value="{name}"]').count():
                    await page.locator(".command-ghost").click()
                await page.locator(f'.command-suggestion[data-value="{name}"]').click()
            if isinstance(value, Pick):
                await box.fill(value)
                await page.locator(".command-suggestion").filter(has_text=value).first.click()
            else:
                await box.fill(str(value))
            await page.wait_for_timeout(400)  # lets autocomplete finish: the table takes one action at a time
        async with self._answered():
            await page.locator("#send-message").click()

    async def press(self, label):
        async with self._answered():
            await self.messages.get_by_role("button", name=label, exact=True).last.click()

    async def submit(self, *values):
        form = self.page.locator("#modal-root")
        for box, value in zip(await form.locator("textarea, input").all(), values, strict=False):
            await box.fill(value)
        async with self._answered():
            await form.get_by_role("button", name="Submit").click()

    async def shows(self, text):
        await expect(self.messages.filter(has_text=text).last).to_be_visible()

    async def photograph(self, path, last):
        """Saves a picture of the last few messages."""
        await self.page.mouse.move(0, 0)
        await self.page.locator("#channel-composer-input").focus()
        boxes = [await message.bounding_box() for message in (await self.messages.all())[-last:]]
        top, bottom = boxes[0]["y"], boxes[-1]["y"] + boxes[-1]["height"]
        await self.page.screenshot(
            path=path, clip=boxes[0] | {"width": min(boxes[0]["width"], 640), "height": bottom - top + 8}
        )

    @asynccontextmanager
    async def _answered(self, url="**/api/action"):
        async with self.page.expect_response(url):
            yield
        await self.page.wait_for_timeout(500)


class Pick(str):
    """An option's value that is chosen from its list: a choice, a user, True or False."""


@asynccontextmanager
async def practice_screen(width=DESKTOP, height=900):
    dice = Rigged()
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    async with practice.table(random=dice) as url, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])
        page = await browser.new_page(viewport={"width": width, "height": height})
        page.set_default_timeout(15_000)
        await page.goto(url)
        yield Screen(page, dice)
        await browser.close()
