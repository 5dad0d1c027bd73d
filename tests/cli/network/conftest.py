from support.addresses import closed_port, relay  # noqa: F401
