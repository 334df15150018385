"""War & Dragons: armies and dragonriders, one side against another."""
