"""Rule lines and dice: parse, resolve names, compile."""
