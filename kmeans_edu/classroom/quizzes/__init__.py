"""`kmeans-edu quiz`: many versions of drawn questions, for students who have no Python."""
