"""The Leap Motion hand tracker, by its bindings or its WebSocket."""
