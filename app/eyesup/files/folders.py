"""The folders that the product ships and the one that it writes."""

import os
from pathlib import Path

import eyesup_models
import eyesup_resources

RESOURCES = Path(eyesup_resources.__file__).parent
MODELS = Path(eyesup_models.__file__).parent


def home() -> Path:
    """The folder of all stored data. It may not exist yet."""
    if chosen := os.environ.get("EYESUP_HOME"):
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_data_path("eyesup", appauthor=False)
