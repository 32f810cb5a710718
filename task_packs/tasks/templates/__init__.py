"""Three solve tasks in the style of InsureBench: nothing is presented, and each has one difficulty."""
