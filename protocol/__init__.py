"""The signed log: entries, seals, coins and verdicts. No I/O."""
