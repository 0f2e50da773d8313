t
cases t { n k p }
1 <= t <= 10
0 <= n, k <= 10^4
2 <= p <= 10^9 + 7
prime(p)
