"""Small views, which are quick to draw."""

import asyncio

from helpers.kit.figures.picture import new_picture
from helpers.kit.widgets.work import View


def titled(title, *, drawn=None, **rest):
    picture = new_picture(str(title), alt="A title.", size=(3, 2))
    if drawn:
        picture.add_axes((0, 0, 1, 0.5), frameon=False, xticks=[], yticks=[]).text(0, 0, drawn)
    return View(picture, **rest)


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.005)
