#include <algorithm>
#include <iostream>
#include <queue>
#include <utility>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    while (cin >> n) {
        vector<pair<int, int>> a(n);
        for (auto &x : a)
            cin >> x.first >> x.second;
        sort(a.begin(), a.end());
        priority_queue<int> q;
        long long sum = 0;
        for (auto [d, p] : a) {
            q.push(-p);
            sum += p;
            if ((int)q.size() > d) {
                sum += q.top();
                q.pop();
            }
        }
        cout << sum << "\n";
    }
}
