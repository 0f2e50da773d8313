s
s in [a-z]
1 <= len(s) <= 5*10^5
