#include <iostream>
#include <map>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int t;
    cin >> t;
    while (t--) {
        int n, m;
        cin >> n >> m;
        map<int, int> seen;
        seen[0] = 1;
        long long ans = 0;
        int s = 0;
        for (int i = 0; i < n; i++) {
            int x;
            cin >> x;
            s = ((s + x) % m + m) % m;
            ans += seen[s]++;
        }
        cout << ans << "\n";
    }
}
