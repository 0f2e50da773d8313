# The input's layout, line by line, and then its rules.
n
a[n]
1 <= n <= 10^5
-10^9 <= a <= 10^9
