def describe(test):
    n, least = test.line(n=(0, 200), least=(0, 10))
    energies = test.array("energies", n, 0, 9)
    test.code(f"names(without_tired(team({energies}), {least}))")
