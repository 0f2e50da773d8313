#include <algorithm>
#include <iostream>
#include <map>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, k;
    cin >> n >> k;
    map<int, int> seen;
    long long ans = 0;
    for (int i = 0; i < n; i++) {
        int x;
        cin >> x;
        if (seen.count(k - x))
            ans += seen[k - x];
        seen[x]++;
    }
    cout << ans << "\n";
}
