"""The sound track: synthesised here, and mixed by one mixer for the speakers and the exporter."""
