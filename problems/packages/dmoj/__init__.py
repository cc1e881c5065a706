"""Problems in the format of DMOJ."""
