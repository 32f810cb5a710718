"""How often the 95% intervals hold the truth: python -m tests.benchmarks.interval_coverage"""

from tests.reviewer_app.analysis.coverage_worlds import accuracy_coverage, cost_coverage, people_coverage

SEED = 2024


def main():
    print(
        "| Items | Repeats | Accuracy | Were repeats independent | Cost per correct |\n|---|---|---|---|---|"
    )
    for items, repeats in [(10, 1), (10, 5), (30, 5), (100, 1), (100, 5), (300, 10)]:
        world = {"items": items, "repeats": repeats, "spread": 1.5, "trials": 4000}
        found = accuracy_coverage(SEED, **world), accuracy_coverage(SEED, independent=True, **world)
        print(
            f"| {items} | {repeats} | {found[0]:.1%} | {found[1]:.1%} | {cost_coverage(SEED, **world):.1%} |"
        )
    print("\n| People | Items | Answers an item | People less a model | People's accuracy |")
    print("|---|---|---|---|---|")
    for people, items, answers in [(3, 30, 1), (5, 60, 2), (12, 180, 1), (12, 180, 2), (40, 180, 3)]:
        found = people_coverage(
            SEED, people=people, items=items, answers=answers, person_spread=0.7, trials=2000
        )
        print(f"| {people} | {items} | {answers} | {found[0]:.1%} | {found[1]:.1%} |")


if __name__ == "__main__":
    main()
