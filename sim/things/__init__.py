"""Every entity, and the parts that they are built from."""
