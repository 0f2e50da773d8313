n
p[n]
1 <= n <= 2*10^5
permutation(p)
