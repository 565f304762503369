"""What a run keeps for later ones. Any entry may be lost at any time."""
