"""The Textual app. It asks the campaign's actions, and computes no rule itself."""

import os

# Textual reads these as it is imported. Its kitty protocol loses accents in some terminals.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
# How long a lone Esc waits to become an arrow key, in milliseconds. A tenth of a second is felt.
os.environ.setdefault("ESCDELAY", "40")
