"""TapNet against an SVM, on people whom neither has seen."""
