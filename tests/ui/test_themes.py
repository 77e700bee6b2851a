"""Both themes, in true colour and as a terminal with 256 colours shows them."""

import pytest
from rich.color import Color, ColorSystem

from tracker.ui.kit import theme


def contrast(one, other):
    def luminance(colour):
        channels = (int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5))
        linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize(
    ("name", "system"), [("truecolor", ColorSystem.TRUECOLOR), ("256", ColorSystem.EIGHT_BIT)]
)
def test_every_text_colour_is_legible_on_every_background(name, system):
    def shown(colours):
        return [Color.parse(each).downgrade(system).get_truecolor().hex for each in colours]

    for look in theme.themes_for(name):
        inks = [look.foreground, look.primary, look.accent, look.success, look.error, look.warning]
        inks += [colour for role, colour in look.variables.items() if role != "frame"]
        papers = shown([look.background, look.surface, look.panel])
        assert len(set(papers)) == 3
        assert min(contrast(ink, paper) for ink in shown(inks) for paper in papers) >= 4.5
