#include <iostream>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int t;
    cin >> t;
    while (t--) {
        long long x;
        cin >> x;
        int ans = 0;
        for (long long d = 1; d * d <= x; d++)
            if (x % d == 0)
                ans += d * d == x ? 1 : 2;
        cout << ans << "\n";
    }
}
