"""The preview server: the book as it is edited, an odds explorer and a play table."""
