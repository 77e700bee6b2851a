"""The user's own folders, on each system."""

import sys
from pathlib import Path

import platformdirs

APP_NAME = "loop-tracker"
_CAMPAIGNS = Path(APP_NAME, "campaigns")
_STORE_PYTHONS = "Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local"


def config_folder() -> Path:
    return platformdirs.user_config_path(APP_NAME, appauthor=False)


def state_folder() -> Path:
    return platformdirs.user_state_path(APP_NAME, appauthor=False)


def usual_campaigns_folder() -> Path:
    # Not AppData: what the Microsoft Store's Python writes there is deleted with that Python.
    if sys.platform == "win32":
        return Path.home() / "Loop Tracker" / "campaigns"
    return platformdirs.user_data_path() / _CAMPAIGNS


def earlier_campaigns_folders() -> list[Path]:
    """Where version 1.0 kept campaigns on Windows, under any Python."""
    if sys.platform != "win32":
        return []
    app_data = platformdirs.user_data_path()
    folders = (each / _CAMPAIGNS for each in (app_data, *sorted(app_data.glob(_STORE_PYTHONS))))
    return [folder for folder in folders if folder.is_dir()]


def vanishes_with_python(path: Path) -> bool:
    return any(folder.match(_STORE_PYTHONS) for folder in path.resolve().parents)
