"""A phone as a motion sensor, through the remote interface of the phyphox app."""
