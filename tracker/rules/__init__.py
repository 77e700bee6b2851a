"""The game itself, with no I/O, clock, language or global randomness.

The names exported here are public and keep working across releases. The submodules are internal.
"""

from tracker.rules.conditions import Condition
from tracker.rules.dice import PushMode, count_sixes
from tracker.rules.odds import chance, chance_with_push
from tracker.rules.pool import pool_size
from tracker.rules.traits import Attribute, Skill

__all__ = [
    "Attribute",
    "Condition",
    "PushMode",
    "Skill",
    "chance",
    "chance_with_push",
    "count_sixes",
    "pool_size",
]
