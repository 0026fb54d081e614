"""`make bench`: Mettle beside the floor, over loopback sockets."""
