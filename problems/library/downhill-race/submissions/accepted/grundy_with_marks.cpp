#include <cstdio>

const int CAMPS = 20001, PATHS = 40001;
// The paths out of each camp form a linked list, which ends with 0.
int first_path[CAMPS], next_path[PATHS], target[PATHS];
// seen_from[g] is the latest camp that has a path to a camp with the Grundy number g.
int grundy[CAMPS], seen_from[CAMPS];

int read_int() {
    int value;
    return std::scanf("%d", &value) == 1 ? value : 0;
}

int main() {
    int n = read_int();
    int m = read_int();
    for (int path = 1; path <= m; path++) {
        int u = read_int();
        target[path] = read_int();
        next_path[path] = first_path[u];
        first_path[u] = path;
    }
    for (int camp = n; camp >= 1; camp--) {
        for (int path = first_path[camp]; path != 0; path = next_path[path]) {
            seen_from[grundy[target[path]]] = camp;
        }
        while (seen_from[grundy[camp]] == camp) grundy[camp]++;
    }
    for (int games = read_int(); games > 0; games--) {
        int total = 0;
        for (int stones = read_int(); stones > 0; stones--) total ^= grundy[read_int()];
        std::puts(total != 0 ? "first" : "second");
    }
}
