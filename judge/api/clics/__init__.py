"""The CLICS Contest API, read-only, which the ICPC's resolver and live displays speak."""
