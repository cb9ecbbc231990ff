"""An attempt as a pure state machine, with its measures, penalties and skill per key."""
