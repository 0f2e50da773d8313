#include <cstdlib>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    vector<int> x(n), w(n);
    for (int &v : x)
        cin >> v;
    long long total = 0;
    for (int &v : w) {
        cin >> v;
        total += v;
    }
    int m = 0;
    long long left = w[0];
    while (2 * left < total)
        left += w[++m];
    long long ans = 0;
    for (int i = 0; i < n; i++)
        ans += 1LL * abs(x[i] - x[m]) * w[i];
    cout << ans << "\n";
}
