"""Reading a finished log, and comparing copies of one."""
