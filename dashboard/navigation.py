"""The pages, in the order and groups of the menu. Each name is a script in views/ and the page's address."""

GROUPS = {
    "": {"measures": "Measures", "corpus": "Corpus to PMI", "correlation": "Correlation", "map": "Map"},
    "Explore": {"neighbours": "Neighbours", "analogies": "Analogies", "compare": "Compare"},
    "Paper": {"geometry": "PMI geometry", "w_and_c": "W and C"},
    "Class": {"lessons": "Lessons", "practice": "Practice"},
    "Files": {"files": "Your files", "save": "Save and export"},
}
TITLES = {name: title for pages in GROUPS.values() for name, title in pages.items()}
FIRST_PAGE = next(iter(TITLES))
