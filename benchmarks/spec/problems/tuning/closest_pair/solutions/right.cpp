#include <algorithm>
#include <cmath>
#include <cstdio>
#include <iostream>
#include <set>
#include <utility>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    vector<pair<long long, long long>> p(n);
    for (auto &a : p)
        cin >> a.first >> a.second;
    sort(p.begin(), p.end());
    set<pair<long long, long long>> s;
    double best = 4e9;
    int j = 0;
    for (auto [x, y] : p) {
        long long d = best + 1;
        while (x - p[j].first > d) {
            s.erase({p[j].second, p[j].first});
            j++;
        }
        for (auto it = s.lower_bound({y - d, -2000000000}); it != s.end() && it->first <= y + d; ++it)
            best = min(best, hypot(x - it->second, y - it->first));
        s.insert({y, x});
    }
    printf("%.9f\n", best);
}
