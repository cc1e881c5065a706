"""Where problems are written, verified, published and rejudged."""
