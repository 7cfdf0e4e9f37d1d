import numpy as np
import pandas as pd


def shares_by_groupby(household, spend, fresh):
    totals = pd.DataFrame({"spend": spend, "fresh": fresh}).groupby(household).sum()
    return totals.fresh / totals.spend


def spend_by_reindex(members, household, spend):
    return pd.Series(spend).groupby(household).sum().reindex(members, fill_value=0).mean()


def spend_of_the_median_member(members, household, spend):
    return np.median([spend[household == h].sum() for h in members])


def chance_by_pairs(before, after):
    return (before == after).mean(), (before[:, None] == after).mean()


RIGHT = {
    "fresh_shares": [shares_by_groupby],
    "later_spend": [spend_by_reindex],
    "stay_and_chance": [chance_by_pairs],
}
WRONG = {"later_spend": [spend_of_the_median_member]}
INDEPENDENT = {
    "household_row": lambda spend, fresh: [
        np.mean(spend),
        np.average(np.divide(fresh, spend), weights=spend),
    ],
    "lost_customers": lambda n, back, mean: np.mean([mean] * back + [0] * (n - back)),
}
