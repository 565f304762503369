"""One run: settings, then load, select, render and write."""
