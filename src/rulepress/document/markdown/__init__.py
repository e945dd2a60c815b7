"""Reading Markdown: its syntax, conditional passages, and the way into the tree."""
