"""Default `kmeans` on float32 unit vectors: python -m benchmarks.embeddings [--real]

--real adds the token tables of two models, and downloads them from Hugging Face.
"""

import sys
from collections.abc import Iterator
from typing import Any

import faiss
import numpy as np
from sklearn.cluster import KMeans

import kmeans_edu as km
from benchmarks.harness import peak_megabytes, print_table, race

Input = tuple[str, np.ndarray, int]


def simulated() -> Iterator[Input]:
    for name, n, m, k, topics, noise, skew in [
        ("clear topics", 30_000, 96, 80, 80, 0.7, 0),
        ("blurred topics", 50_000, 192, 120, 120, 2.0, 0),
        ("many uneven topics", 60_000, 256, 200, 1000, 1.5, 0.7),
    ]:
        rng, chances = np.random.default_rng(n), np.arange(1.0, topics + 1) ** -skew
        X = rng.normal(size=(topics, m))[rng.choice(topics, n, p=chances / chances.sum())]
        yield name, X + noise * rng.normal(size=(n, m)), k


def real() -> Iterator[Input]:
    from huggingface_hub import hf_hub_download
    from safetensors import safe_open

    tables = {
        "MiniLM": ("sentence-transformers/all-MiniLM-L6-v2", "embeddings.word_embeddings.weight"),
        "GPT-2": ("distilbert/distilgpt2", "transformer.wte.weight"),
    }
    for name, m, k in (
        ("MiniLM", 96, 80),
        ("MiniLM", 256, 160),
        ("GPT-2", 128, 100),
        ("GPT-2", 192, 200),
    ):
        model, tensor = tables[name]
        with safe_open(hf_hub_download(model, "model.safetensors"), "np") as file:
            X = file.get_tensor(tensor)
        X -= X.mean(axis=0)
        yield f"{name} tokens", X @ np.linalg.eigh(X.T @ X).eigenvectors[:, -m:], k


def compared(name: str, X: np.ndarray, k: int) -> dict[str, Any]:
    X = (X / np.linalg.norm(X, axis=1, keepdims=True)).astype(np.float32)
    n, m = X.shape
    peer = faiss.Kmeans(m, k, niter=25, max_points_per_centroid=n)
    km.kmeans(X, k)
    ours, theirs = race({"ours": lambda: km.kmeans(X, k), "faiss": lambda: peer.train(X)}).values()

    def against(centers: np.ndarray) -> str:
        return f"{ours.result.sse / km.sse(X, centers, km.assign(X, centers)):.4f}"

    return {
        "Input": f"{name}, {n:,} × {m}, k = {k}",
        "Ours, ms": ours.seconds * 1000,
        "× faiss": theirs.seconds / ours.seconds,
        "SSE / faiss's": against(peer.centroids),
        "SSE / scikit-learn's": against(
            KMeans(k, n_init=1, random_state=0).fit(X).cluster_centers_
        ),
        "Our MB": peak_megabytes(lambda: km.kmeans(X, k)),
    }


if __name__ == "__main__":
    inputs = [*simulated(), *(real() if "--real" in sys.argv else ())]
    print_table("Embeddings", (compared(*given) for given in inputs))
