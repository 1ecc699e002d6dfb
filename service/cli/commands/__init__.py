"""One module for each command, which takes the module's name.

The module's docstring is the command's help, and the parameters of its `command` function are the
options, as Typer reads them. `--json` is added to them. The function may return an exit status.
"""
