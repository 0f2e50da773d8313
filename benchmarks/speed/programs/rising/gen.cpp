// Up to a dozen small numbers, seeded by its argument if it has one.
#include <bits/stdc++.h>
using namespace std;

int main(int argc, char** argv) {
    mt19937 rng(argc > 1 ? atoi(argv[1]) : random_device()());
    int n = rng() % 12 + 1;
    cout << n << "\n";
    for (int i = 0; i < n; i++) cout << rng() % 1000 + 1 << " \n"[i == n - 1];
}
