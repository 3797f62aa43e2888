"""`python -m essrepro` is the `essrepro` program."""

from .interface.cli import main

if __name__ == "__main__":
    main()
