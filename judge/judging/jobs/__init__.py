"""One module for each kind of job. A worker finds the HANDLER of each by itself."""
