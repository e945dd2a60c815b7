"""Sites for tests."""

from rulepress.writers.html import write
from rulepress.writers.settings import Settings
from tests.support.games import write_game


def site_url(book, folder):
    """Write a book's site. Gives the address of its folder."""
    write_game(folder, write(book, Settings()))
    return (folder / "site").as_uri() + "/"
