"""What counts as a marked aside, and what is left when it goes."""

from itertools import product

import pytest

from tracker.markdown.asides import closed, split_outside_asides, with_more, without_asides


@pytest.mark.parametrize(
    ("typed", "public"),
    [
        ("The dog (GM: a robot) barks.", "The dog barks."),
        ("The dog barks (gm: a robot).", "The dog barks."),
        ("(DJ: es un robot) El perro ladra", "El perro ladra"),
        ("A key [secret - it opens nothing]", "A key"),
        ("A key (**GM only:** a fake)", "A key"),
        ("A key (GM it is a fake)", "A key"),
        ("A key (GM: a fake (of tin)) and a map", "A key and a map"),
        ("A key (GM: a) fake, b) tin) and a map", "A key and a map"),
        ("A key (GM: a) fake\nb) tin) and a map", "A key and a map"),
        ("A key (GM: tin) and %% a) fake %%", "A key"),
        ("A key (old (GM: a fake) and bent)", "A key (old and bent)"),
        ("A key (GM: never closed\n\nStill secret", "A key"),
        ("A key %% one\n\ntwo %% and <!-- three --> a map", "A key and a map"),
        ("A key %% never closed", "A key"),
        ("One\n%% two %%\nThree", "One\nThree"),
        ("A key. Secret: it is a fake.\nSo is the map.", "A key."),
        ("A key GM: a fake", "A key"),
        ("A key GM note: a fake", "A key"),
        ("**GM:** all of it", ""),
    ],
)
def test_a_marked_aside_goes(typed, public):
    assert without_asides(typed) == public


@pytest.mark.parametrize(
    "typed",
    [
        "They run (with the dog)",
        "barn -> lake",
        "4*7*2 is [56]",
        "A (secret door) in the wall",
        "She tells them a secret: the dam leaks",
        "Note: 100% sure (really)",
        "The keeper (keeper of bees) waves",
        "  spaces  stay  ",
    ],
)
def test_nothing_else_does(typed):
    assert without_asides(typed) is typed


def test_a_text_is_never_split_inside_an_aside():
    assert split_outside_asides(";", "a (GM: b; c); d") == ["a (GM: b; c)", " d"]
    assert split_outside_asides("[,:]", "Ulla (GM: a, b), c, d", most=1) == [
        "Ulla (GM: a, b)",
        " c, d",
    ]


ASIDES = ["%% SECRET %%", "<!-- SECRET -->", "(GM: a) SECRET)", "[GM: SECRET]", "GM: SECRET"]
ASIDES += ["%% SECRET", "<!-- SECRET", "(GM: SECRET", "(GM: (SECRET", "%% a) b) SECRET %%"]


def test_joining_two_texts_never_makes_an_aside_public():
    for first, second in product(ASIDES, repeat=2):
        for joined in (
            with_more(f"A {first}", f"B {second}"),
            f"{closed(f'A {first}')} B {second}",
        ):
            assert "SECRET" not in without_asides(joined), joined
