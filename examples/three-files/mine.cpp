// The same in O(n log n), with a planted bug: upper_bound should be lower_bound.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    int n, x;
    if (scanf("%d", &n) != 1) return 1;
    std::vector<int> tails;
    while (n-- && scanf("%d", &x) == 1) {
        auto place = std::upper_bound(tails.begin(), tails.end(), x);
        if (place == tails.end()) tails.push_back(x);
        else *place = x;
    }
    printf("%zu\n", tails.size());
}
