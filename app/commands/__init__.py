"""The subcommands of `gausslab`. Each module has `run(arguments)`, which returns the exit status."""
