"""Training and scoring the ready pair model."""
