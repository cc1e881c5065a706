#include <cstdio>

int main() {
    int n, highest = 0, camp = 0;
    if (std::scanf("%d", &n) != 1) return 1;
    for (int i = 1; i <= n; i++) {
        int height;
        if (std::scanf("%d", &height) != 1) return 1;
        if (i == 1 || height > highest) {
            highest = height;
            camp = i;
        }
    }
    std::printf("%d %d\n", highest, camp);
}
