#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int t;
    cin >> t;
    while (t--) {
        int n;
        long long s;
        cin >> n >> s;
        vector<int> a(n);
        long long sum = 0;
        int l = 0, best = 0;
        for (int r = 0; r < n; r++) {
            cin >> a[r];
            sum += a[r];
            while (sum > s)
                sum -= a[l++];
            best = max(best, r - l + 1);
        }
        cout << best << "\n";
    }
}
