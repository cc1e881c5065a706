#include <cstdio>

const int MODULUS = 1000000007;
char places[100002];

int main() {
    int n;
    scanf("%d %100000s", &n, places);
    places[n] = 'o';           // The far bank is as good as a stone.
    int before = 0, here = 1;  // The ways to reach the last two places.
    for (int i = 0; i <= n; i++) {
        int ways = places[i] == 'o' ? (before + here) % MODULUS : 0;
        before = here;
        here = ways;
    }
    printf("%d\n", here);
}
