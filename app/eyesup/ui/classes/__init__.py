"""The class screen: who needs help, on which keys, and what to do."""
