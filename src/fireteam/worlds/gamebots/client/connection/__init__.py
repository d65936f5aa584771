"""Sockets, handshakes and batches."""
