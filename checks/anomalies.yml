# One check for all that no rule covers. It needs no thresholds: it compares the graph with the last
# one that was accepted, at first the baseline that "graphcheck profile" or "scan --write" stored.
suite: anomalies

drift:
  - { id: nothing-moves-oddly, metric: anomalies, target: {} }
