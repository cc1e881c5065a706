"""The site. Imports point down the layers that pyproject.toml lists."""
