"""The subcommands of `shtml`. cli.py imports each module only when its command is wanted."""
