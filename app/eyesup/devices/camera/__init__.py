"""An ordinary webcam, read as head pose and eye channels. No frame is ever stored."""
