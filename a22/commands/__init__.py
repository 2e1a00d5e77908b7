"""One module for each command. The modules of `a22` itself are what the commands share."""
