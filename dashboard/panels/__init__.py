"""Parts of a screen that are too long for a page script, or that several pages show."""
