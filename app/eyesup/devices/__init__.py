"""One module or folder a device, each giving timestamped sample blocks and a state."""
