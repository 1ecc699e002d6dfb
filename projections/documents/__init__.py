"""Documents, written once and set as a page, a Word file or terminal output."""
