cases t until eof {
  a
  b
}
1 <= t <= 20
a in [a-z]
b in [a-z]
1 <= len(a), len(b) <= 1000
