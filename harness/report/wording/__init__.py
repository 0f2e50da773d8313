"""What a report says, in words and tables that every format shares."""
