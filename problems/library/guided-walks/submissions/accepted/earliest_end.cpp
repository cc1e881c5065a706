#include <algorithm>
#include <cstdio>

struct Walk {
    int start, end;
};

Walk walks[50000];

int main() {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++)
        if (scanf("%d %d", &walks[i].start, &walks[i].end) != 2) return 1;
    std::sort(walks, walks + n, [](Walk a, Walk b) { return a.end < b.end; });
    int joined = 0, free_from = 0;
    for (int i = 0; i < n; i++) {
        if (walks[i].start >= free_from) {
            joined++;
            free_from = walks[i].end;
        }
    }
    printf("%d\n", joined);
}
