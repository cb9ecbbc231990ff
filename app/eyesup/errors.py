"""The exception that a user can cause and should read."""


class UserError(Exception):
    """Its message names the file, the place and the cause, and is shown as it is."""
