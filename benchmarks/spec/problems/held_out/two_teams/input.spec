t
cases t {
  n m
  repeat m { u v }
}
1 <= t <= 10^4
1 <= n <= 2*10^5
0 <= m <= min(n*(n-1)/2, 2*10^5)
total(n) <= 2*10^5
total(m) <= 2*10^5
graph(n, u, v, simple)
