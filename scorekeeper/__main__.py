"""`python -m scorekeeper`, for where the command is not on the PATH."""

from scorekeeper.cli import main

main(prog_name="scorekeeper")
