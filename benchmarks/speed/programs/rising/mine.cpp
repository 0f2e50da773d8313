// The length of the longest strictly rising subsequence, by binary search.
#include <bits/stdc++.h>
using namespace std;

int ends_[200005];

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, length = 0;
    cin >> n;
    for (int i = 0, x; i < n; i++) {
        cin >> x;
        int place = lower_bound(ends_, ends_ + length, x) - ends_;
        ends_[place] = x;
        length = max(length, place + 1);
    }
    cout << length << "\n";
}
