"""Runs the command line as `python -m eyesup`."""

from eyesup.cli.main import main

if __name__ == "__main__":
    main()
