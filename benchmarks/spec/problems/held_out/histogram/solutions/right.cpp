#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    while (cin >> n && n) {
        vector<int> h(n + 2), s{0};
        for (int i = 1; i <= n; i++)
            cin >> h[i];
        long long best = 0;
        for (int i = 1; i <= n + 1; i++) {
            while (h[s.back()] > h[i]) {
                int t = s.back();
                s.pop_back();
                best = max<long long>(best, 1LL * h[t] * (i - s.back() - 1));
            }
            s.push_back(i);
        }
        cout << best << "\n";
    }
}
