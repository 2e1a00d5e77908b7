"""The mission being edited, with no window: its drafts, its file and its tweaks in flight."""
