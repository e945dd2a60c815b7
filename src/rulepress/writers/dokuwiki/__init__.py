"""DokuWiki pages that need no plugin.

`wiki/NAME.txt` is the page `NAMESPACE:NAME`, and `wiki/media/A/B` is the file `NAMESPACE:A:B`.
Every link is relative, so the same files serve any namespace.
"""

from rulepress.writers.dokuwiki.book import write
from rulepress.writers.dokuwiki.media import MEDIA, download_files, download_path, wiki_id

__all__ = ["MEDIA", "download_files", "download_path", "wiki_id", "write"]
