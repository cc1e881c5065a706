#include <algorithm>
#include <iostream>
#include <utility>
#include <vector>

struct Step {
    int a, b, guess;
};

int main() {
    int n;
    std::cin >> n;
    std::vector<Step> steps(n);
    for (Step& step : steps) {
        std::cin >> step.a >> step.b >> step.guess;
    }

    int best = 0;
    for (int start = 1; start <= 3; start++) {
        int cells[4] = {};  // Cell 0 is unused, so a place's number is its index.
        cells[start] = 1;
        int score = 0;
        for (const Step& step : steps) {
            std::swap(cells[step.a], cells[step.b]);
            score += cells[step.guess];
        }
        best = std::max(best, score);
    }
    std::cout << best << '\n';
}
