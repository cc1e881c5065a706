"""Why a solution failed: the smallest input, the stepper and the plot of its growth."""
