cases t until eof {
  n
  repeat n { d p }
}
1 <= t <= 100
0 <= n <= 2*10^5
total(n) <= 2*10^5
1 <= d <= 2*10^5
1 <= p <= 10^9
