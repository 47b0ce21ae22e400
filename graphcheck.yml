project: demo
checks: checks
artifacts: .graphcheck
