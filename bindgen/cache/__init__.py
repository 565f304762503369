"""What a run keeps for later ones. Every entry is keyed by content, and may be lost at any time."""
