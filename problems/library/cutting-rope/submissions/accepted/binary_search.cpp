#include <cstdio>

int ropes[20000];

int main() {
    int n, k;
    scanf("%d %d", &n, &k);
    for (int i = 0; i < n; i++) scanf("%d", &ropes[i]);
    int low = 0, high = 1000000001;  // low works, or is 0; high is too long.
    while (high - low > 1) {
        int middle = low + (high - low) / 2;
        long long pieces = 0;
        for (int i = 0; i < n; i++) pieces += ropes[i] / middle;
        if (pieces >= k) low = middle;
        else high = middle;
    }
    printf("%d\n", low);
}
