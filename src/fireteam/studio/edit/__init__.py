"""The plan editor's work. The text is the document: an edit of the tree is a small change to the text."""
