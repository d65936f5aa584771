"""Find faults in a plan without a host: by reading it, and by running it on a script."""
