// HDU 5025. It passes the sample, and it is wrong.
#include <cstdio>
#include <cstring>
#include <queue>
using namespace std;

struct State {
    int minutes, row, column, keys, dead;
    bool operator<(const State &other) const { return minutes > other.minutes; }
};

char maze[105][105];
int snake[105][105], n, m;
bool seen[105][105][10];
const int step[] = {0, 1, 0, -1, 0};

int solve() {
    priority_queue<State> queue;
    memset(seen, 0, n * sizeof seen[0]);
    for (int r = 0, snakes = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            snake[r][c] = maze[r][c] == 'S' ? 1 << snakes++ : 0;
            if (maze[r][c] == 'K') queue.push({0, r, c, 0, 0});
        }
    while (!queue.empty()) {
        State at = queue.top();
        queue.pop();
        if (maze[at.row][at.column] == 'T' && at.keys == m) return at.minutes;
        for (int way = 0; way < 4; way++) {
            int r = at.row + step[way], c = at.column + step[way + 1];
            if (r < 0 || c < 0 || r >= n || c >= n || maze[r][c] == '#') continue;
            int keys = at.keys + (at.keys < m && maze[r][c] == '1' + at.keys);
            if (seen[r][c][keys]) continue;
            seen[r][c][keys] = true;
            queue.push({at.minutes + (snake[r][c] & ~at.dead ? 2 : 1), r, c, keys, at.dead | snake[r][c]});
        }
    }
    return -1;
}

int main() {
    while (scanf("%d%d", &n, &m) == 2 && n) {
        for (int r = 0; r < n; r++) scanf("%s", maze[r]);
        int minutes = solve();
        if (minutes < 0) puts("impossible");
        else printf("%d\n", minutes);
    }
}
