"""How a solution's time or memory grows with the size of generated inputs."""
