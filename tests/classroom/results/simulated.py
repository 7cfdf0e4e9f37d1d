"""Honest students, who choose among few idioms, names and sentences, and so often agree."""

import random

from kmeans_edu.classroom.grading.scoring import Record, Result

NAMES = ["assign", "update", "lloyd", "trusting_code"]
SHORT_ANSWERS = [
    "No, because the tests only cover a few inputs.",
    "I would test it on data with empty clusters and with integer arrays.",
    "Passing the checks does not prove that the code is right on all inputs.",
    "Compare it with scikit-learn on many random data sets, from the same starting centres.",
]
CLAUSES = [
    ["I would try", "We could use", "It is worth trying", "Test it on", "One should run it on"],
    ["data that needs many rounds", "integer arrays", "duplicate points", "a single cluster"],
    ["because", "since", "as", "given that"],
    ["the checks may miss that", "bugs hide there", "the mean could be cut short", "it may loop"],
]
COMMENTS = ["assign step", "update step", "check convergence", "loop over the clusters"]


def honest(rng: random.Random) -> dict[str, str]:
    def pick(*options):  # The first is the favourite, as with words.
        return rng.choices(options, [1 / rank for rank in range(1, len(options) + 1)])[0]

    def remark():
        return pick("", "", *(f"  # {comment}" for comment in COMMENTS))

    j, d = pick("j", "i", "c", "cluster"), pick("distances", "d", "dists", "d2", "dist")
    out = pick("centers", "new_centers", "result", "means", "centroids")
    new, old = pick("new_centers", "new", "updated", "moved"), pick("old", "old_centers", "prev")
    spread = pick("X[:, None] - centers", "X[:, None, :] - centers[None, :, :]")
    far = pick("np.linalg.norm({}, axis={})", "(({}) ** 2).sum(axis={})", "np.sum(({})**2, {})")
    least = pick("np.argmin({}, axis=1)", "{}.argmin(axis=1)", "{}.argmin(1)")
    mean = pick("{}.mean(axis=0)", "np.mean({}, axis=0)", "{}.mean(0)")
    same = pick("np.allclose({}, {})", "np.array_equal({}, {})", "({} == {}).all()")
    members, rounds = f"X[labels == {j}]", f"for {pick('_', 'i', 'it', 'step')} in range(max_iter):"
    assign = pick(
        [f"{d} = {far.format(spread, 2)}", f"return {least.format(d)}"],
        [f"return {least.format(far.format(spread, 2))}"],
        [
            pick("labels = []", "labels = list()"),
            f"for {(x := pick('x', 'point', 'p', 'row'))} in X:{remark()}",
            f"    {d} = {far.format(f'centers - {x}', 1)}",
            f"    labels.append({pick('np.argmin({})', '{}.argmin()').format(d)})",
            "return np.array(labels)",
        ],
    )
    update = pick(
        [
            f"{out} = np.{pick('zeros', 'empty')}((k, {pick('X.shape[1]', 'len(X[0])')}))",
            f"for {j} in range(k):{remark()}",
            f"    {out}[{j}] = {mean.format(members)}",
            f"return {out}",
        ],
        [f"return np.array([{mean.format(members)} for {j} in range(k)])"],
        [
            f"{out} = []",
            f"for {j} in range(k):{remark()}",
            f"    {(own := pick('points', 'members', 'pts'))} = {members}",
            f"    {out}.append({mean.format(own)})",
            f"return np.array({out})",
        ],
    )
    k = pick("len(centers)", "centers.shape[0]")
    lloyd = pick(
        [
            rounds,
            f"    labels = assign(X, centers){remark()}",
            f"    {new} = update(X, labels, {k}){remark()}",
            f"    if {same.format(*pick((new, 'centers'), ('centers', new)))}:",
            "        break",
            f"    centers = {new}",
            f"return centers, {pick('labels', 'assign(X, centers)')}",
        ],
        [
            rounds,
            f"    {old} = centers{pick('.copy()', '')}",
            f"    centers = update(X, assign(X, centers), {k})",
            f"    if {same.format(old, 'centers')}:{remark()}",
            "        break",
            "return centers, assign(X, centers)",
        ],
    )
    sentences = [" ".join(pick(*clause) for clause in CLAUSES) + "." for _ in range(pick(1, 2, 3))]
    heads = ["assign(X, centers)", "update(X, labels, k)", "lloyd(X, centers, max_iter=300)"]
    code = [
        "\n    ".join([f"def {head}:", *body]) for head, body in zip(heads, (assign, update, lloyd))
    ]
    return dict(zip(NAMES, [*code, pick(" ".join(sentences), pick(*SHORT_ANSWERS))]))


def record(answers: dict[str, str]) -> Record:
    *functions, essay = NAMES
    results = {name: Result("passed", code=answers[name]) for name in functions}
    return Record(results | {essay: Result("written", text=answers[essay])})
