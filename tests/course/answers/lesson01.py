import math
from collections import Counter

import numpy as np


def nearest_by_numpy(x, spots):
    return ((np.array(spots) - x) ** 2).argmin()


def nearest_ties_to_the_last(house, preachers):
    return min(reversed(range(len(preachers))), key=lambda j: abs(house - preachers[j]))


def nearest_after_sorting(house, preachers):
    return nearest_by_numpy(house, sorted(preachers))


def nearest_of_two(house, preachers):
    return nearest_by_numpy(house, preachers[:2])


def sizes_by_count(labels, k):
    return tuple(labels.count(j) for j in range(k))


def sizes_by_counter(labels, k):
    return np.array([Counter(labels)[j] for j in range(k)])


def sizes_as_shares(labels, k):
    return sizes_by_counter(labels, k) / len(labels)


def sizes_sorted(labels, k):
    return sorted(sizes_by_count(labels, k))


def partition_by_set_and_count(groups, n):
    members = [point for group in groups for point in group]
    return [] not in groups and len(members) == n and set(members) == set(range(n))


def partition_by_counter(groups, n):
    return min(map(len, groups)) > 0 and sum(map(Counter, groups), Counter()) == Counter(range(n))


def partition_by_total(groups, n):
    return all(groups) and sum(map(len, groups)) == n and sum(map(sum, groups)) == sum(range(n))


def partition_without_repeats(groups, n):
    members = [point for group in groups for point in group]
    return all(groups) and len(set(members)) == len(members) == n


RIGHT = {
    "nearest_preacher": [nearest_by_numpy, nearest_ties_to_the_last],
    "cluster_sizes": [sizes_by_count, sizes_by_counter],
    "is_partition": [partition_by_set_and_count, partition_by_counter],
}
WRONG = {
    "nearest_preacher": [nearest_after_sorting, nearest_of_two],
    "cluster_sizes": [sizes_as_shares, sizes_sorted],
    "is_partition": [partition_by_total, partition_without_repeats],
}
EQUIVALENT = {}


def after_one_week(houses, start):
    choices = [min(start, key=lambda place: abs(place - x)) for x in houses]
    return [np.mean([x for x, c in zip(houses, choices) if c == place]) for place in start]


def crowds(houses, preachers):
    counts = Counter(min(range(3), key=lambda j: math.dist(x, preachers[j])) for x in houses)
    return [counts[j] for j in range(3)]


INDEPENDENT = {"one_week": after_one_week, "sunday_crowds": crowds}
