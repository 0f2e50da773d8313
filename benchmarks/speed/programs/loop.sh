# The usual stress test. Arguments: Python, generator, reference, solution, first seed.
for ((seed = $5; ; seed++)); do
    "$1" "$2" "$seed" > input
    "$3" < input > expected
    "$4" < input > actual
    cmp -s expected actual || exit 1
    echo passed
done
