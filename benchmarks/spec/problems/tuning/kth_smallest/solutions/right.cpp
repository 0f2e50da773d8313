#include <cstdlib>
#include <iostream>
#include <utility>
#include <vector>
using namespace std;

vector<int> a;
void quick(int l, int r) {
    if (l >= r)
        return;
    int p = a[l + rand() % (r - l + 1)], i = l, j = r;
    while (i <= j) {
        while (a[i] < p)
            i++;
        while (a[j] > p)
            j--;
        if (i <= j)
            swap(a[i++], a[j--]);
    }
    quick(l, j);
    quick(i, r);
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, k;
    cin >> n >> k;
    a.resize(n);
    for (int &x : a)
        cin >> x;
    quick(0, n - 1);
    cout << a[k - 1] << "\n";
}
