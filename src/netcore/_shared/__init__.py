"""What Net and Fifteen both use."""
