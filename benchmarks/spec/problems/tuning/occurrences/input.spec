s
p
s in [a-z]
p in [a-z]
1 <= len(s) <= 10^6
1 <= len(p) <= 10^6
