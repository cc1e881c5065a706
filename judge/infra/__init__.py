"""What the site runs on: configuration, the data folder, the broker, the clock and outages."""
