name: Doubling
limits:
  time_limit: 2
