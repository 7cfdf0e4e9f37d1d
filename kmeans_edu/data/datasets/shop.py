"""The customers of a shop that does not exist."""

import numpy as np

from kmeans_edu.api.validation import as_count
from kmeans_edu.core.vocabulary import Seed

CHANNELS = ("app", "shop", "web")
# For each of four kinds of customer: how common it is, and its typical values.
SEGMENTS = {
    "name": ("regulars", "bargain hunters", "big spenders", "lapsed"),
    "share": (0.35, 0.30, 0.15, 0.20),
    "age": (44, 29, 54, 41),
    "orders": (30, 12, 9, 2),
    "basket": (32, 18, 260, 38),
    "days_away": (8, 22, 30, 210),
    "discount": (0.14, 0.68, 0.08, 0.3),
    "channels": ((0.15, 0.65, 0.2), (0.65, 0.1, 0.25), (0.1, 0.3, 0.6), (0.2, 0.3, 0.5)),
}


def customer_columns(n: int = 600, segments: bool = False, seed: Seed = 0) -> dict[str, np.ndarray]:
    rng = np.random.default_rng(seed)
    drawn = rng.choice(4, as_count(n, "n"), p=np.array(SEGMENTS["share"]))
    usual = {name: np.array(values)[drawn] for name, values in SEGMENTS.items()}
    orders = np.maximum(1, np.round(usual["orders"] * rng.lognormal(0, 0.3, n))).astype(int)
    basket = usual["basket"] * rng.lognormal(0, 0.3, n)
    days_away = np.minimum(364, np.round(usual["days_away"] * rng.lognormal(0, 0.45, n)))
    discount = rng.beta(25 * usual["discount"], 25 * (1 - usual["discount"]))
    channel = (rng.random((n, 1)) > usual["channels"].cumsum(axis=1)[:, :-1]).sum(axis=1)
    table = {
        "customer_id": np.array([f"C{number:05}" for number in range(1, n + 1)], dtype=object),
        "age": np.round(usual["age"] + rng.normal(0, 8, n)).clip(18, 90),
        "orders": orders,
        "annual_spend": np.round(orders * basket, 2),
        "days_since_order": days_away.astype(int),
        "discount_share": discount.round(2),
        "channel": np.array(CHANNELS, dtype=object)[channel],
    }
    table["age"][rng.random(n) < 0.06] = np.nan
    table["channel"][rng.random(n) < 0.03] = np.nan
    return table | {"segment": usual["name"].astype(object)} if segments else table
