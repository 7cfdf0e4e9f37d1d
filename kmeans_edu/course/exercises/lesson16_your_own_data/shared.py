"""What several of this lesson's exercises use."""

from kmeans_edu.course.vocabulary import Points


def centred(X: Points) -> Points:
    return X - X.mean(axis=0)
