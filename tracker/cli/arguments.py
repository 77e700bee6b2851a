"""What the options that every command shares stand for."""

from argparse import Namespace
from pathlib import Path

from tracker.storage.library import Library


def library_of(arguments: Namespace) -> Library:
    return Library.usual(arguments.dir)


def campaign_path(arguments: Namespace) -> Path:
    return library_of(arguments).find(arguments.campaign)
