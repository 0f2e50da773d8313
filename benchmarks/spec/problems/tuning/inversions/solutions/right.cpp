#include <iostream>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    vector<int> t(n + 1);
    long long ans = 0;
    for (int i = 0; i < n; i++) {
        int x;
        cin >> x;
        ans += i;
        for (int j = x; j; j -= j & -j)
            ans -= t[j];
        for (int j = x; j <= n; j += j & -j)
            t[j]++;
    }
    cout << ans << "\n";
}
