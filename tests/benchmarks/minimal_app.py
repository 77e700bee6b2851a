"""The yardstick: a Textual app with one label. Given a file, each key first writes it out."""

import os
import sys
from pathlib import Path

from textual.app import App
from textual.widgets import Label


def bare_write(path, data):
    temporary = path.with_suffix(".tmp")
    with temporary.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    temporary.replace(path)


class Minimal(App):
    keys = 0

    def __init__(self, path):
        super().__init__()
        self.path, self.data = path, path.read_bytes() if path else b""

    def compose(self):
        yield Label("ready")

    def on_key(self):
        if self.path:
            bare_write(self.path, self.data)
        self.keys += 1
        self.query_one(Label).update(f"key {self.keys}")


if __name__ == "__main__":
    Minimal(Path(sys.argv[1]) if len(sys.argv) > 1 else None).run()
