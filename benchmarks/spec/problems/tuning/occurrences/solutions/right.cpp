#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    string s, p;
    cin >> s >> p;
    string t = p + "#" + s;
    int n = t.size(), m = p.size(), ans = 0;
    vector<int> f(n);
    for (int i = 1; i <= n - 1; i++) {
        int k = f[i - 1];
        while (k && t[i] != t[k])
            k = f[k - 1];
        f[i] = k + (t[i] == t[k]);
    }
    for (int i = 0; i < n; i++)
        ans += f[i] == m;
    cout << ans << "\n";
}
