from tracker.cli.arguments import AddCommand


def add_commands(command: AddCommand) -> None:
    pass
