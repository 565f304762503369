"""What backends are made of: the plug-in classes, names, text and templates."""
