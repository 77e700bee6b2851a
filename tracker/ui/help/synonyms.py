"""Other words by which a GM looks for a command. They are searched, and never shown."""

from tracker.locale import N_

_PEOPLE = N_("npc character somebody adult stranger name")
_TOGETHER = N_("everyone together all group team")

SYNONYMS = {
    "roll": N_("dice check test throw trouble help push parked"),
    "anchor": N_("heal cure comfort condition anchor"),
    "hideout": N_("heal cure rest condition hideout"),
    "new_scene": N_("place location separate"),
    "note": N_("write jot remember thread favour promise"),
    "handout": N_("show reveal handout text map image photo"),
    "read": N_("description aloud"),
    "session": N_("finish stop begin evening experience xp"),
    "countdown": N_("clock timer step"),
    "secrets": N_("secret hidden gm spoiler"),
    "recap": N_("summary chat send last time"),
    "meet": _PEOPLE,
    "people": _PEOPLE,
    "new_person": _PEOPLE,
    "group": _TOGETHER,
    "extended": N_("showdown finale climax boss together add up"),
    "versus": N_("argue quarrel opposed contest versus pvp"),
    "attack": N_("fight combat hit bully damage"),
    "loose_dice": N_("random table"),
    "new_conflict": N_("trouble obstacle challenge difficulty"),
    "holdings": N_("item inventory gear object equipment"),
    "absent": N_("missing away player"),
    "party": N_("character pc player kids"),
    "add": N_("create new character pc player"),
    "print": N_("export pdf paper character"),
    "open_notes": N_("import load adventure scenario file markdown word"),
    "log": N_("history journal diary"),
    "correct": N_("fix mend change edit mistake wrong delete"),
    "export": N_("save file html markdown csv share"),
    "undo": N_("mistake wrong oops revert"),
    "players": N_("tv second window monitor share screen phone browser qr"),
    "lives": N_("problem drive pride relationship spotlight"),
    "options": N_("settings preferences real physical dice light dark luck"),
    "campaigns": N_("open backup restore rename"),
    "quit": N_("exit leave close save"),
}
