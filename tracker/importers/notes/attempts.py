"""Telling what the kids attempt, which becomes public, from what comes of it, which does not."""

import re

from tracker.markdown.blocks import LITERAL

SENTENCE_END = r"(?<!\bMr)(?<!\bMrs)(?<!\b[DS]r)(?<!\bSra)(?<!\b[dD]if)(?<!\b[dD]iff)[.!?]"
_END_OF_ATTEMPT = re.compile(
    rf"{SENTENCE_END}(?=\s|$)|[;:](?=\s)|\s?(?:\(|→|[-=]>|<!--|%%|<br)|\s[–—-]\s"
    r"|\n[ \t]*(?:\n|[-*>] )"
    r"|,?\s(?i:if|unless|or else|otherwise|but|because|which|si|o si no|pero|porque)\s"
    r"|,\s(?:or|and|so|who|o|y|que)\s"
)
# A Spanish infinitive, or an English verb of those that start a task.
_ATTEMPT = re.compile(
    r"(?i)(?:(?!(?:ayer|lugar|mujer|cualquier|primer|tercer|taller|bar|mar)\b)"
    r"(?:ir|[^\W\d]+[aeií]r)(?:se|l[aeo]s?)?\b(?! (?:is|was|has|are|will|es|está|tiene)\b)"
    r"(?=$|\W*$| (?:el|la|los|las|un|una|al?|de|del|en|por|con|sin|hasta|entre|sus?|que)\b)"
    r"|(?:avoid|break|calm|carry|catch|chase|climb|convince|crack|cross|decode|disable|distract"
    r"|dodge|escape|examine|find|fix|follow|force|get|hack|hide|hold|jump|keep|lift|listen|open"
    r"|outrun|persuade|pick|reach|read|repair|run|search|slip|sneak|spot|start|steal|stop|swim"
    r"|talk|understand)\b)"
)
_FINDING = re.compile(
    r"(?i)(?:discover|find|hear|know|learn|notice|reali[sz]e|recogni[sz]e|remember|see|spot"
    r"|averiguar|darse cuenta|descubrir|encontrar|notar|oír|reconocer|recordar|saber|ver)\b"
    r"|[^.]{0,40}\b(?:that|que)\b"
)


def is_attempt(text: str) -> bool:
    """Whether it starts as “Climb the…” or “Trepar por…” do."""
    return bool(_ATTEMPT.match(text))


def tells_the_answer(attempt: str) -> bool:
    """“…to notice that he is a robot” is what success reveals."""
    return bool(_FINDING.match(split_attempt(attempt)[0]))


def is_one_clause(text: str) -> bool:
    return not _END_OF_ATTEMPT.search(text.rstrip(":–—- "))


def split_attempt(attempt: str) -> tuple[str, str]:
    """The attempt itself, and what follows from it."""
    end = None if LITERAL in attempt else _END_OF_ATTEMPT.search(attempt)
    if not end:
        return attempt, ""
    head, rest = attempt[: end.start()], attempt[end.start() :]
    if head.count("**") % 2:
        head, rest = f"{head}**", rest.replace("**", "", 1)
    return head, rest.lstrip(".!?;:,–— \n")
