"""The experiments of "Touch-Typing Detection Using Eyewear", and our detector beside the paper's."""
