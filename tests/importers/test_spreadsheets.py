"""Each form that a spreadsheet saves gives the same party as a clean file."""

from pathlib import Path

import pytest

from tests.support.party import sheet
from tracker.campaign.actions.party import add_kid, describe_friends, edit_sheet, import_sheets
from tracker.campaign.model import sheets
from tracker.campaign.model.state import Campaign
from tracker.campaign.secrecy.public import PlayersJournal
from tracker.errors import Refused
from tracker.importers.merging import plan_import
from tracker.locale import Language, set_language
from tracker.markdown.asides import without_asides
from tracker.reports.exports.party import party_csv
from tracker.rules.further import Archetype

ENGLISH = ["name", "age", "anchor", "body", "tech", "heart", "mind", "sneak", "tinker", "empathize"]
SPANISH = [
    "NOMBRE",
    "Edad",
    "Apoyo",
    "cuerpo",
    "Tecnologia",
    "CORAZÓN",
    "Mente:",
    "Sigilo (Cuerpo)",
    "Manitas",
    "Empatía",
]
KIDS = [
    ["Begoña", "11", "Tía Mª José", "2", "1", "5", "3", "0", "1", "3"],
    ["Óscar", "14", "", "4", "5", "2", "3", "2", "3", "0"],
]
EXPECTED = [
    sheet("Begoña", "11", "2153", "000100000003", anchor="Tía Mª José"),
    sheet("Óscar", "14", "4523", "200300000000"),
]


def written(rows, delimiter=",", end="\n"):
    return "".join(delimiter.join(row) + end for row in rows)


def with_cells(change):
    return [SPANISH, *([change(cell) if cell.isdigit() else cell for cell in kid] for kid in KIDS)]


def planned(data, campaign=None):
    Path("kids.csv").write_bytes(data if isinstance(data, bytes) else data.encode())
    return plan_import(campaign or Campaign(), [Path("kids.csv")])


CLEAN = written([ENGLISH, *KIDS])
TURNED = list(zip(SPANISH, *KIDS, strict=True))
MARKDOWN = written(
    (["", *row, ""] for row in [ENGLISH, [":-:"] * 10, *([f"**{n}**", *kid] for n, *kid in KIDS)]),
    "|",
)
FORMS = {
    "clean": CLEAN,
    "semicolons": written([SPANISH, *KIDS], ";", "\r\n"),
    "tabs": written([SPANISH, *KIDS], "\t"),
    "old Mac line ends": written([ENGLISH, *KIDS], end="\r"),
    "separator line": "sep=;\n" + written([SPANISH, *KIDS], ";"),
    "UTF-8 with BOM": CLEAN.encode("utf-8-sig"),
    "Windows-1252": written([SPANISH, *KIDS], ";").encode("cp1252"),
    "Windows-1252, ending in Ctrl+Z": (written([SPANISH, *KIDS]) + "\x1a").encode("cp1252"),
    "Excel for Mac": written([SPANISH, *KIDS], ";", "\r").encode("mac-roman"),
    "UTF-32": CLEAN.encode("utf-32"),
    "a title that starts like a bitmap": "BMX club\n" + CLEAN,
    "a ruled line": written([ENGLISH, ["---"] * 10, *KIDS]),
    "Markdown": "# Kids\n\n" + MARKDOWN + "\nThey meet on Thursdays.\n",
    "Markdown with a short rule": MARKDOWN.replace(":-:|", "", 2),
    "Markdown, kids in columns": written([TURNED[0], ["---"] * 3, *TURNED[1:]], " | "),
    "UTF-16": written([SPANISH, *KIDS], "\t").encode("utf-16"),
    "UTF-16 without BOM": CLEAN.encode("utf-16-le"),
    "any order": written(row[::-1] for row in [SPANISH, *KIDS]),
    "a title": "Los del jueves, 1986\n\n" + written([SPANISH, *KIDS], ";"),
    "blank rows and a margin": written(
        [[""] * 11, ["", *ENGLISH], ["", *KIDS[0]], [], ["", *KIDS[1]]]
    ),
    "blanks for zeros": written(with_cells(lambda cell: cell.strip("0"))),
    "decimal commas": written(with_cells(lambda cell: f"{cell},0"), ";"),
    "quoted and padded": written(with_cells(lambda cell: f' "{cell}.00" ')),
    "kids in columns": written(TURNED, ";"),
    "kids in columns, under a title": written([["Grupo"], [], *TURNED]),
    "the header again": written([ENGLISH, KIDS[0], ENGLISH, KIDS[1]]),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_party(form):
    plan = planned(FORMS[form])
    is_legacy = form.startswith(("Windows-1252", "Excel for Mac"))
    assert plan.new == EXPECTED
    assert ["save it as UTF-8" in each for each in plan.remarks] == [True] * is_legacy


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (CLEAN.replace(",4,5,", ",9,5,"), "row 3, column D: Body: 9 is out of range"),
        (written(TURNED).replace("Edad,11,14", "Edad,11,x"), "row 2, column C: Age: “x”"),
        (CLEAN.replace(",4,5,", ',"3,5",5,'), "row 3, column D: Body: “3,5” is not a whole"),
        (CLEAN.replace(",4,5,", ",4,0,5,"), "row 3, column K: there are more cells"),
        (CLEAN.replace("Óscar", ""), "row 3, column A: Name: this cannot be blank"),
        (CLEAN.replace("empathize", "Maña"), "row 1, column J: “Maña” means the same as “tinker”"),
        (CLEAN.replace("Tía", '"Tía'), "Row 2 has a quote that is never closed"),
        (CLEAN.replace("Óscar", "begona"), "appears twice, with different sheets"),
        (written([ENGLISH]), "no kid"),
        (MARKDOWN.replace("|4|5|", "|9|5|"), "row 4, column D: Body: 9 is out of range"),
        (MARKDOWN.replace("|4|5|", "|4|0|5|"), "row 4, column K: there are more cells"),
        ("# Dam\n\n|Name|Age|Drive|\n|-|-|-|\n|Ms Elm|50|Money|\n", "tracker prepare"),
        ("NPCs\nName,Drive\nMs Elm,Money\n", "tracker prepare"),
        ('{\n"name": "Leo",\n"body": 2\n}', "JSON, which is not read"),
        ('[{"name": "Leo"}]', "JSON, which is not read"),
        ("Name,Kropp,Hjärta\nLeo,2,4\n", "not known: “Kropp” and “Hjärta”"),
        ("Name,Body,Tech,Heart,Mnd\nLeo,2,4,1,5\n", "not known: “Mnd”"),
        ("Name,Items\nLeo,Saw +1 Force +2 Tinker\n", "column B: .* more than one bonus"),
        ("Name,Items\nLeo,Torch +1 and Bike +2\n", "column B: .* more than one bonus"),
        ("Name,Items\nLeo,Saw (+9 Force)\n", "9 is out of range"),
        (f"Name,Story\nLeo,{'a' * 200_000}\n", "row 2, column A: Notes: .* too long"),
        ("a,b\n1,2\n", "No header says Name"),
        (b"PK\x03\x04...", "Save the sheet as CSV"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not be read as text"),
        (b"x" * 2_000_001, "limit of 2 MB"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_what_is_wrong_or_ambiguous_is_placed(data, complaint):
    with pytest.raises(Refused, match=complaint):
        planned(data)


def test_what_is_left_out_is_reported():
    plan = planned("name,body,tech,heart,Shoe size\nLeo,1,2,3,38\nUpdated: 3 May\n---\n")
    assert [kid.name for kid in plan.new] == ["Leo"]
    assert plan.remarks == [
        "Left out, as a remark: row 3, column A.",
        "Kept in the notes, as no sheet has such a field: “Shoe size”.",
        "Leo has no score for Mind; a new kid gets 3.",
    ]


def test_a_kid_of_the_same_name_changes_only_on_request_and_only_where_filled_in(party):
    plan = planned("name,body,anchor\nNURIA,5,\ninigo,4,\n", party.campaign)
    assert plan.sheets(update=False) == []
    (nuria,) = plan.sheets(update=True)
    assert nuria.name == "Nuria"
    assert nuria.attributes["body"] == 5
    assert nuria.anchor == "Inés"


@pytest.mark.parametrize("semicolons", [False, True])
@pytest.mark.parametrize("language", Language)
def test_the_party_s_own_csv_imports_back_to_the_same_sheets(party, language, semicolons):
    set_language(language)
    odd = {"notes": '=1;+2 "x", y', "drive": "'=,=1,'=", "type": "Weirdo"}
    odd["items"] = '"a; b" +2; "c +1" +3; "d +1 e, f" +2'
    party.do(add_kid, sheet("-Leo: the one and only Leo", **odd))
    plan = planned(party_csv(party.campaign, semicolons))
    assert plan.new == [kid.sheet for kid in party.campaign.party]


@pytest.mark.parametrize(
    ("cell", "items"),
    [
        ("Saw (+2 Tinker)", [("Saw (Tinker)", 2)]),
        ("Saw (Tinker, +2)", [("Saw (Tinker)", 2)]),
        ("Saw (+2) rusty", [("Saw rusty", 2)]),
        ("Saw [+2]; +3 Kite", [("Saw", 2), ("Kite", 3)]),
        ("Saw +2 Tinker, Kite +3", [("Saw Tinker", 2), ("Kite", 3)]),
        ("Saw (+2 Force, Tinker), Kite", [("Saw (Force, Tinker)", 2), ("Kite", 1)]),
        ("C++ 2 manual; 2+2 cards", [("C++ 2 manual", 1), ("2+2 cards", 1)]),
    ],
)
def test_a_bonus_counts_wherever_it_is_written(cell, items):
    (kid,) = planned(f'name,items\nLeo,"{cell}"\n').new
    assert [(item.name, item.bonus) for item in kid.items] == items


@pytest.mark.parametrize(
    ("written_as", "archetype"),
    [
        ("Friki informática", Archetype.COMPUTER_GEEK),
        ("Rockero/a", Archetype.ROCKER),
        ("ROQUERA(O)", Archetype.ROCKER),
        ("Empollona", Archetype.BOOKWORM),
        ("Chic@ popular", Archetype.POPULAR_KID),
        ("Poeta", None),
    ],
)
def test_types_and_labels_of_other_spanish_sheets(written_as, archetype):
    (kid,) = planned(f"Nombre;Tipo;Objetos icónicos:\nLeo;{written_as};Yoyó\n").new
    assert kid.archetype == archetype
    assert kid.iconic_item == "Yoyó"


def test_only_the_kids_table_of_a_document_is_read():
    plan = planned("|Name|Drive|\n|-|-|\n|Ms Elm|Money|\n\n" + MARKDOWN + "\n" + MARKDOWN)
    assert plan.new == EXPECTED
    assert plan.remarks == ["Left out, as a second table: row 10."]


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman"])
def test_an_accent_in_the_only_header_settles_the_encoding(encoding):
    assert planned("Niña\nÁngela\n".encode(encoding)).new[0].name == "Ángela"


def test_other_columns_go_to_the_notes_once(party):
    def notes_after(text):
        party.do(import_sheets, planned(text, party.campaign).sheets(update=True))
        return party.campaign.party[-1].sheet.notes

    file = 'name,Pet:,notes,XP\nLeo,"Cat;\nfish",Shy,3\n'
    assert notes_after(file) == notes_after(file) == "Shy; Pet: Cat; fish; XP: 3"
    added = "Shy; Pet: Cat; fish; XP: 3; Owes Ana"
    assert notes_after(f"name,notes\nLeo,{added}\n") == notes_after(file) == added
    assert notes_after("name,XP,Hat\nLeo,4,Red\n") == added + "; XP: 4; Hat: Red"


def test_an_update_keeps_the_notes_and_relationships_that_were_written_in_the_app(party):
    written = {"notes": "Hobby: chess\nOwes Bo (GM: a; b)", "relationships": "Bo: rival; The baker"}
    party.do(edit_sheet, party.sara, sheet("Sara", **written))
    row = b"Name,Body,Notes,Relationships,Hobby\nSara,3,Left-handed,Bo: rival; Pia: friend,go\n"
    (merged,) = planned(row, party.campaign).changed
    assert merged.notes == "Hobby: chess\nOwes Bo (GM: a; b); Left-handed; Hobby: go"
    assert merged.relationships == "Bo: rival; The baker; Pia: friend"
    party.do(edit_sheet, party.sara, merged)
    assert planned(row, party.campaign).changed == []


@pytest.mark.parametrize(
    ("written", "imported", "merged"),
    [
        ("Pablo", "Pablo's dad", "Pablo; Pablo's dad"),
        ("Ana María", "Ana", "Ana María; Ana"),
        ("Ana, since the lake", "Ana", "Ana, since the lake"),
        ("(GM: Ana is her sister)", "Ana is her sister", "(GM: Ana is her sister)"),
        ("Bo. GM: he lies", "Ana", "Ana; Bo. GM: he lies"),
    ],
)
def test_an_update_neither_loses_nor_publishes_a_relationship(party, written, imported, merged):
    party.do(edit_sheet, party.sara, sheet("Sara", relationships=written))
    plan = planned(f"Name,Body,Relationships\nSara,4,{imported}\n".encode(), party.campaign)
    assert plan.changed[0].relationships == merged


def test_an_update_keeps_the_items_and_asides_that_the_file_lacks(party):
    party.do(add_kid, sheet("Leo", items="Torch +1; Saw (GM: cursed) +1"))
    plan = planned("name,items\nLeo,saw +3; Bike +2\n", party.campaign)
    (leo,) = plan.changed
    items = [(it.name, it.bonus) for it in leo.items]
    assert items == [("Torch", 1), ("saw (GM: cursed)", 3), ("Bike", 2)]
    assert plan.remarks == []


@pytest.mark.parametrize("field", ["player", "type", "short_name", "anchor", *sheets.LONG_TEXTS])
@pytest.mark.parametrize("cell", ["Mum", "Dad"])
def test_an_update_keeps_the_aside_of_every_field(party, field, cell):
    party.do(add_kid, sheet("Leo", **{field: "Mum (GM: a spy)"}))
    plan = planned(f"name,body,{sheets.LABELS[field]}\nLeo,4,{cell}\n", party.campaign)
    kept = sheets.to_fields(plan.changed[0])[field]
    assert cell in kept
    assert kept.count("(GM: a spy)") == 1


@pytest.mark.parametrize(
    ("field", "old", "cell", "new"),
    [
        ("drive", "Mum (GM: a spy)", "Mum (GM: a robot)", "Mum (GM: a robot) (GM: a spy)"),
        ("drive", "Mum GM: a spy", "Mum GM: a robot", "Mum GM: a robot GM: a spy"),
        ("drive", "Mum (GM: a spy)", "Dad (GM: a spy)", "Dad (GM: a spy)"),
        ("items", "Torch %%bugged%%", "Torch %% flat", "Torch %% flat %% %%bugged%% +1"),
        ("problem", "Poor (GM: a)", "Rich &amp; *sad*", "Rich &amp; *sad* (GM: a)"),
        ("anchor", "Mum (GM: a spy)", "Inés", "Inés"),
    ],
)
def test_a_cell_takes_its_place_once(party, field, old, cell, new):
    leo = party.do(add_kid, sheet("Leo", **{field: old}))
    file = f"name,{field}\nLeo,{cell}\n"
    party.do(import_sheets, planned(file, party.campaign).changed)
    assert sheets.to_fields(party.kid(leo).sheet)[field] == new
    assert planned(file, party.campaign).changed == []


def test_an_open_aside_about_a_friend_does_not_expose_the_relationships(party):
    party.do(edit_sheet, party.sara, sheet("Sara", relationships="Bob %%SECRET%%"))
    party.do(describe_friends, party.sara, {party.nuria: "pal %% lies"})
    (sara,) = planned(party_csv(party.campaign).replace("pal", "foe"), party.campaign).changed
    assert "SECRET" not in without_asides(sara.relationships)


def test_an_older_list_of_items_takes_no_namesake_away(party):
    items = "Key +1; Key (GM: cursed) +2; Rope +1; Rope +3; %%a bug%% +2; %%a tracker%% +1"
    party.do(add_kid, sheet("Leo", items=items))
    plan = planned('name,items\nLeo,"Key +1; Rope +1; … +2"\n', party.campaign)
    assert plan.changed == []


@pytest.mark.parametrize("items", ["Saw (GM: cursed) +1", "%%a bug%% +2; Rope", "%%a%%; %%b%% +2"])
def test_importing_the_players_own_export_changes_nothing(party, items):
    party.do(add_kid, sheet("Leo", items=items))
    plan = planned(party_csv(PlayersJournal(party.game.journal).campaign), party.campaign)
    assert plan.sheets(update=True) == []


def test_the_report_names_the_fields_that_the_players_will_not_get_whole():
    header = "name,body,tech,heart,mind,drive,problem,notes"
    plan = planned(f"{header}\nLeo,3,3,3,3,Be a DJ: play,Grades -> worse,GM: a robot\n")
    assert plan.remarks == [
        "Leo: the players will not get part of Drive and Problem, which reads as an aside."
    ]
