#include <algorithm>
#include <iostream>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    long long best = -2e18, cur = 0;
    for (int i = 0; i < n; i++) {
        int x;
        cin >> x;
        cur = max<long long>(cur, 0) + x;
        best = max<long long>(best, cur);
    }
    cout << best << "\n";
}
