s
m
s in [0-9]
1 <= len(s) <= 10^5
s[1] != "0" or len(s) = 1
1 <= m <= 10^18
