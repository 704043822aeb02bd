# Writes a job of `steps` steps for mortise/callee.c. Every step has arguments and a checked result.
BEGIN {
    print "plugins: [mortise-callees]\nobjects:\n  sums: {use: adder}\nsteps:"
    for (i = 0; i < steps; i++) {
        if (i % 4 == 0) call = "add_ints\n    args: {a: " i ", b: 1}"
        if (i % 4 == 1) call = "add_doubles\n    args: [" i ".25, 0.75]"
        if (i % 4 == 2) call = "add_pair\n    args: {a: {x: " i ".5, y: 0.5}}"
        if (i % 4 == 3) call = "add_text\n    args: {a: " i ", digit: \"1\"}"
        print "  - call: sums." call "\n    expect: " (i + 1)
    }
}
