n
p[n-1]
1 <= n <= 2*10^5
1 <= p <= index(p)
