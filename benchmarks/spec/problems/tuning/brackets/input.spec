t
cases t { s }
1 <= t <= 10^4
s in [()\[\]]
1 <= len(s) <= 2*10^5
total(len(s)) <= 2*10^5
