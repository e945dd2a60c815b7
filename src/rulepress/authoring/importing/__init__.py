"""From a document, through pandoc's tree, to chapters and tables."""
