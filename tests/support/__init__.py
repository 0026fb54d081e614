"""What the tests, the benchmark and the screenshots drive Mettle with."""
