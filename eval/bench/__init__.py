"""Speed and memory, beside two references timed in the same run: `make bench`."""
