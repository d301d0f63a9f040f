"""A real server, a real browser and a stand-in student, for the tests and the benchmarks."""
