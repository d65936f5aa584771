"""The command line: each file parses one command's arguments, calls one function and prints."""
