"""The film editor: a preview, a strip of clips, and a panel for the clip and the film."""
