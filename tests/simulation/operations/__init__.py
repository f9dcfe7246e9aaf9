"""The requests that the simulation makes, each with what the model says of it."""
