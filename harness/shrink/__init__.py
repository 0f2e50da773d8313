"""From a failure to the smallest input that is confirmed to show it."""
