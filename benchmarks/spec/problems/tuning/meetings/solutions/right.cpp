#include <algorithm>
#include <iostream>
#include <utility>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    vector<pair<int, int>> a(n);
    for (auto &p : a)
        cin >> p.first >> p.second;
    sort(a.begin(), a.end(), [](auto x, auto y) { return x.second < y.second; });
    int t = 0, ans = 0;
    for (auto [l, r] : a)
        if (l >= t) {
            t = r;
            ans++;
        }
    cout << ans << "\n";
}
