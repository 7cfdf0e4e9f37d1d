"""The map on which the preachers' story is drawn."""

from kmeans_edu.core.vocabulary import Centers, Floats, Points
from kmeans_edu.methods.pairwise import euclidean
from kmeans_edu.views.scene import Panel


def valley(title: str) -> Panel:
    return Panel(title, xlabel="km east", ylabel="km north", xlim=(0, 10), ylim=(0, 10))


def walks(houses: Points, preachers: Centers) -> Floats:
    """(n,): how far each household walks to its nearest preacher."""
    return euclidean(houses, preachers).min(axis=1)
