"""What `netcore bench` and the benchmarks measure: whole processes, on the wall clock."""
