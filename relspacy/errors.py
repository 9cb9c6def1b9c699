"""The error that relspacy raises for anything that a user can put right."""


class RelspacyError(ValueError):
    """Bad input, a bad setting or a bad model. The message names the cause and the value."""
