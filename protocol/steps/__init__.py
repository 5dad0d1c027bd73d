"""Each kind of step, with the code that writes it beside the code that judges it."""
