"""Users' text stays text in every format."""

import csv
import io
import json
import re
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from tests.support.random_gm import RandomGM
from tracker.campaign.actions import recaps, scenes, sessions
from tracker.reports.exports import Excerpt, Format, export, export_recap
from tracker.reports.recap.recap import session_recap
from tracker.rules.outcomes import RollKind

TRICKY = [
    "<script>alert(1)</script> & <img src=x>",
    "**bold** _it_ `code` [link](http://example.com) ![i](x) ~~gone~~ \\* &amp;",
    "# heading", "- item", "1. first", "> quote", "---", "a | b", "www.example.com",
    "=1+1", "+1", "-1", "@SUM(A1)", "a;=1+1", "5% ==lit==", '"=1', "{{ 7 * 7 }} {name}",
]  # fmt: skip


def exported(party, format, title="Title", **options):
    return "".join(export(Excerpt(title, party.journal, **options), format))


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _value in attributes)

    def handle_data(self, data):
        if self.lasttag != "style":
            self.text += data


@pytest.mark.parametrize("text", TRICKY)
def test_text_stays_text(party, text):
    party.do(scenes.start_scene, text)
    party.do(sessions.note, text)

    rendered = MarkdownIt("gfm-like").render(exported(party, Format.MARKDOWN, text))
    page = Page(rendered)
    assert page.tags <= {"h1", "h2", "h3", "p", "ul", "li", "strong"}
    assert page.text.count(text) == 5
    assert Page(exported(party, Format.HTML, text)).text.count(text) == 6

    party.do(recaps.write_opening, 1, text)
    as_markdown, as_html = (
        "".join(export_recap(text, session_recap(party.game.players, 1), format))
        for format in (Format.MARKDOWN, Format.HTML)
    )
    assert Page(MarkdownIt("gfm-like").render(as_markdown)).text.count(text) == 4
    assert Page(as_html).text.count(text) == 5

    assert json.loads(exported(party, Format.JSON))[-1]["text"] == text
    for delimiter in ",;":
        rows = csv.reader(io.StringIO(exported(party, Format.CSV)), delimiter=delimiter)
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for row in rows for cell in row)


def test_markdown_escapes_comments_and_highlights(party):
    party.do(sessions.note, "a %%b%% ===c== 5% d=e")
    whole = "".join(export(Excerpt("Title", party.journal, gm=True), Format.MARKDOWN))
    assert r"a \%\%b\%\% \=\=\=c\=\= 5% d=e" in whole


def test_csv_with_semicolons_has_the_same_cells_and_no_formula_either_way(party):
    def rows(delimiter, **options):
        table = io.StringIO(exported(party, Format.CSV, **options))
        return list(csv.reader(table, delimiter=delimiter))

    party.do(sessions.note, "one; two, three")
    assert rows(";", semicolons=True) == rows(",")
    party.do(sessions.note, "a,=1+1;=2")
    for delimiter in ",;":
        assert not any(cell[:1] == "=" for row in rows(delimiter, semicolons=True) for cell in row)


def test_the_page_is_self_contained_whatever_is_in_it():
    party = RandomGM(1, words=lambda kind: f'"><script src=x>{kind}').play(300)
    page = Page(html := exported(party, Format.HTML, gm=True))
    assert {"svg", "style", "i"} <= page.tags
    assert not {"script", "link", "img"} & page.tags
    assert "src" not in page.attributes
    links = re.findall(r'href="(.*?)"', html)
    assert links
    assert all(link[0] == "#" and f'id="{link[1:]}"' in html for link in links)


def test_a_throw_has_its_dice_sixes_and_faces(party):
    party.settle(party.roll(party.nuria, sixes=1))
    party.together(RollKind.SOLO, {party.inigo: 2})
    throws = [line for line in json.loads(exported(party, Format.JSON)) if "dice" in line]
    assert [(each["dice"], each["sixes"], each["faces"]) for each in throws] == [
        (3, 1, [6, 1, 1]),
        (5, 2, None),
    ]
    table = exported(party, Format.CSV)
    assert table.startswith("\ufeffentry,time,")
    assert ',sneak,3,1,"[6, 1, 1]"\r\n' in table


@pytest.mark.parametrize("format", Format)
def test_unplayed_scenes_and_other_sessions_are_left_out(party, format):
    party.do(sessions.note, "first evening")
    party.do(sessions.start_session)
    party.do(scenes.prepare_scene, "the finale")
    assert "the finale" not in exported(party, format)
    second = exported(party, format, session=2, gm=True)
    assert "the finale" in second
    assert "first evening" not in second
