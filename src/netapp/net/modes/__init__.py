"""The ways to play Net: the journey, the daily board, free play and custom boards."""
