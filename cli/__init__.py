"""The command line: options, prompts, boards and everything else that a player sees."""
