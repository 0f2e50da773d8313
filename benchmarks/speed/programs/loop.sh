# The usual stress test. Arguments: the commands of the generator, the reference and the solution; the first seed.
for ((seed = $4; ; seed++)); do
    $1 "$seed" > input
    $2 < input > expected
    $3 < input > actual
    cmp -s expected actual || exit 1
    echo passed
done
