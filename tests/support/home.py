"""Keeping tests and scripts out of the real user's folders, on every system."""

_VARIABLES = (
    "HOME",
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
    "XDG_STATE_HOME",
    "XDG_CACHE_HOME",
    "USERPROFILE",
    # On Windows platformdirs asks the system, and heeds only these.
    "WIN_PD_OVERRIDE_APPDATA",
    "WIN_PD_OVERRIDE_LOCAL_APPDATA",
)


def environment_at(home):
    return dict.fromkeys(_VARIABLES, str(home))
