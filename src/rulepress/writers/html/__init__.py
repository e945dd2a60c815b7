"""The book as a static site, which works from a folder or any host."""

from rulepress.writers.html.assets import download_files
from rulepress.writers.html.site import Site, write

__all__ = ["Site", "download_files", "write"]
