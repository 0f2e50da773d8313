#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    string s, t = "#";
    cin >> s;
    for (char c : s) {
        t += c;
        t += '#';
    }
    int n = t.size(), c = 0, r = 0, best = 0;
    vector<int> d(n);
    for (int i = 0; i < n; i++) {
        int k = i < r ? min(d[2 * c - i], r - i) : 0;
        while (i - k > 0 && i + k + 1 < n && t[i - k - 1] == t[i + k + 1])
            k++;
        d[i] = k;
        if (i + k > r) {
            c = i;
            r = i + k;
        }
        best = max(best, k);
    }
    cout << best << "\n";
}
