project: library
checks: checks
artifacts: .graphcheck
