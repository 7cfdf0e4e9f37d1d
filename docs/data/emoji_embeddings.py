"""Make the emoji's two files: their words, and what a language model makes of those.

npm pack emojibase-data@18.0.0 && tar xzf emojibase-data-18.0.0.tgz
uv run --with sentence-transformers python docs/data/emoji_embeddings.py package
"""

import csv
import json
import shutil
import sys
from pathlib import Path

import numpy as np
from sentence_transformers import SentenceTransformer

FILES = Path(__file__).parents[2] / "kmeans_edu/data/datasets/files"
package = Path(sys.argv[1])

messages = json.loads((package / "en/messages.json").read_bytes())
groups = {group["order"]: group["message"] for group in messages["groups"]}
rows = [
    (each["emoji"], each["label"], ", ".join(each.get("tags", [])), groups[each["group"]])
    for each in json.loads((package / "en/data.json").read_bytes())
    if groups.get(each.get("group"), "components") != "components"
]
with (FILES / "emoji.csv").open("w", encoding="utf-8", newline="") as file:
    csv.writer(file, lineterminator="\n").writerows([("emoji", "label", "words", "group"), *rows])
shutil.copy(package / "LICENSE", FILES / "emoji-licence.txt")

model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2")
X = model.encode([f"{label}: {words}" for _, label, words, _ in rows])
# A byte a feature. Loading scales each row back to length 1, so its factor need not be kept.
whole = np.round(127 * X / np.abs(X).max(axis=1, keepdims=True)).astype(np.int8)
np.savez_compressed(FILES / "emoji_embeddings.npz", embeddings=whole)
