#include <algorithm>
#include <array>
#include <iostream>
#include <numeric>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, m;
    cin >> n >> m;
    vector<array<int, 3>> e(m);
    for (auto &x : e)
        cin >> x[1] >> x[2] >> x[0];
    sort(e.begin(), e.end());
    vector<int> p(n + 1);
    iota(p.begin(), p.end(), 0);
    auto find = [&](int x) {
        while (p[x] != x)
            x = p[x] = p[p[x]];
        return x;
    };
    long long sum = 0;
    for (auto [w, u, v] : e) {
        int a = find(u), b = find(v);
        if (a != b) {
            p[a] = b;
            sum += w;
            n--;
        }
    }
    if (n > 1)
        cout << "IMPOSSIBLE\n";
    else
        cout << sum << "\n";
}
