"""A GameBots2004 server for any `JoinableWorld`."""
