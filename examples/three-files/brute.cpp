// The length of the longest strictly increasing subsequence, by trying every predecessor.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    std::vector<int> a(n), longest(n, 1);
    for (int i = 0; i < n; i++) {
        if (scanf("%d", &a[i]) != 1) return 1;
        for (int j = 0; j < i; j++)
            if (a[j] < a[i]) longest[i] = std::max(longest[i], longest[j] + 1);
    }
    printf("%d\n", *std::max_element(longest.begin(), longest.end()));
}
