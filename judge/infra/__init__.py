"""Under the site: configuration, the data folder, the broker, the clock, signals, outages."""
