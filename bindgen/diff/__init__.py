"""Compares two versions of the ops by what each language's callers would notice."""
