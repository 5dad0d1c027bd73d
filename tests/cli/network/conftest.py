from support.addresses import closed_port, relay  # noqa: F401
from support.outside import outside  # noqa: F401
