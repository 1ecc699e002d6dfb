"""The `whitecell` command."""
