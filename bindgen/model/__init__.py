"""The language-neutral model of ops. It imports nothing of the later stages."""
