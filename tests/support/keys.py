"""What a terminal sends for each key."""

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
HOME, END, ESCAPE, TAB = "\x1b[H", "\x1b[F", "\x1b", "\t"
F1, F2, F3, F4, F5 = "\x1bOP", "\x1bOQ", "\x1bOR", "\x1bOS", "\x1b[15~"
CTRL_C, CTRL_D, CTRL_U = "\x03", "\x04", "\x15"
