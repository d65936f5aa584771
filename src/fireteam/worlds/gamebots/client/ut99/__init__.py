"""What the client does differently on a UT99 server, which tells less and sends no map."""
