"""Kernels that repeat the plain definitions, operation for operation, so they agree to the bit."""

from numpy import ndarray, uintp

from kmeans_edu.fast.runtime import kernel


@kernel(inline="always")
def squared_distance(X: ndarray, i: int, centers: ndarray, c: int) -> float:
    """From point i to centre c."""
    total = 0.0
    for j in range(X.shape[1]):
        difference = X[i, j] - centers[c, j]
        total += difference * difference
    return total


@kernel
def fill_errors(
    start: int, stop: int, X: ndarray, centers: ndarray, labels: ndarray, errors: ndarray
) -> None:
    """The squared distance from each point to its own centre: with no `labels`, the first."""
    # Each addition has to wait for the one before, so four points are worked on at once.
    last = stop - 1
    for i in range(start, stop, 4):
        p, q, r, s = (
            uintp(i),
            uintp(min(i + 1, last)),
            uintp(min(i + 2, last)),
            uintp(min(i + 3, last)),
        )
        cp = cq = cr = cs = uintp(0)
        if len(labels):
            cp, cq, cr, cs = uintp(labels[p]), uintp(labels[q]), uintp(labels[r]), uintp(labels[s])
        ep = eq = er = es = 0.0
        for j in range(X.shape[1]):
            dp, dq = X[p, j] - centers[cp, j], X[q, j] - centers[cq, j]
            dr, ds = X[r, j] - centers[cr, j], X[s, j] - centers[cs, j]
            ep, eq, er, es = ep + dp * dp, eq + dq * dq, er + dr * dr, es + ds * ds
        errors[p], errors[q], errors[r], errors[s] = ep, eq, er, es


@kernel
def add_up(X: ndarray, labels: ndarray, first: int, sums: ndarray, sizes: ndarray) -> None:
    """Each cluster's size, and its sums of the features from number `first` on, in row order."""
    for i in range(len(X)):
        c = uintp(labels[i])
        sizes[c] += 1
        for j in range(sums.shape[1]):
            sums[c, j] += X[i, uintp(first + j)]


@kernel
def transfer(X: ndarray, moved: ndarray, old: ndarray, new: ndarray, sums: ndarray) -> None:
    """Take each point that moved out of its old cluster's sum, and add it to its new one's."""
    for t in range(len(moved)):
        i, source, target = uintp(moved[t]), uintp(old[t]), uintp(new[t])
        for j in range(X.shape[1]):
            sums[source, j] -= X[i, j]
            sums[target, j] += X[i, j]
