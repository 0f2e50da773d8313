import sys

sys.set_int_max_str_digits(0)
s = int(input())
print(s % int(input()))
