"""Reading a GM's notes into a Mystery, and taking in their later changes.

The work has five steps, and each has a folder:

    load      files and Word    → Markdown
    outline   Markdown          → sections, each with the id of the stored one that it matches
    mark      sections          → sections with kinds, by a guess or from the GM
    build     marked sections   → parts
    merge     parts             → events

A section is a heading, a file or a folder, with its text. A part is the words of one thing to save:
the Mystery, a scene, a person, a clue, a Conflict or a step of the countdown.

`phrasing` holds the words and sentence patterns that the steps look for. `writer` goes the other
way, from parts to Markdown.

An update goes like this:

    notes = read_notes(path)                  # It loads and outlines them.
    mystery = notes.recall_from(journal)      # `outline/carrying_over.py` matches the sections.
    take_in(draft, notes.source, mystery.id)  # `source` marks and builds what has changed.

`take_in` is an action, so it emits events into a `Draft`. It matches the rebuilt parts with the
campaign's things, in `merge/bases.py`. That is a second matching, as a section may list many.
"""
