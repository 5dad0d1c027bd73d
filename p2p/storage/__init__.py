"""What is kept in the home: keys, known opponents, journals and logs."""
