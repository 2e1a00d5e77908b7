"""All that lies behind the action: sky, clouds, far ranges and the open sea."""
