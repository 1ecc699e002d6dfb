"""The subcommands of `whitecell study`."""
